"""What is plainly wrong with an offer, if anything. Only the coach can say whether it matters."""

from collections.abc import Sequence

from timebandits.coach.reasons.facts import Facts, cards_in, first_of, some
from timebandits.engine import Card, Kind, Move, Question
from timebandits.engine.moves import LETTING_GO
from timebandits.text.cards import HEIST_KINDS, TIME_OF_LEGENDS, is_a_dud
from timebandits.text.prompts import penalty
from timebandits.text.words import counted, listed, sentences


def drawback(facts: Facts, moves: Sequence[Move], better: Sequence[Move] = ()) -> str:
    """Given the moves of a better choice, it names no fault that those would share."""
    words = _fault(facts, moves, better)
    return "" if better and words == _fault(facts, better, ()) else sentences(words)


def is_idle(facts: Facts, moves: Sequence[Move]) -> bool:
    """A journey with nothing to steal, by a player who need not shed cards or dig on arrival."""
    card = moves[0].card
    if facts.view.question is not Question.TRAVEL or card is None or not facts.is_plain:
        return False
    sets_out = facts.supplies_travel(card) if moves[0].is_use else card.kind is Kind.TRAVEL
    has_a_use = facts.over_limit or any(map(facts.only_draws, facts.me.crew))
    return bool(sets_out and _of_setting_out(facts)) and not (has_a_use and facts.view.deck_size)


def is_empty_threat(facts: Facts, moves: Sequence[Move]) -> bool:
    """It gains something only if the victim answers it for no reason."""
    card = moves[0].card
    if facts.view.question is not Question.THREATEN or card is None:
        return False
    kind = facts.effects(card).counts_as if moves[0].is_use else card.kind
    return kind in facts.harmless and (moves[0].is_use or not facts.is_special(card))


def harmless_because(facts: Facts, danger: Kind) -> str:
    """Of a danger that is harmless."""
    if danger is not Kind.DELAY:
        return "there is no Character or Treasure to lose"
    if not facts.view.rules.turns_missed:
        return "under these rules a Delay does no harm"
    whose = facts.your if facts.view.seat == facts.view.turn else "the victim's"
    return f"this is {whose} last turn"


def costs_nothing(facts: Facts, danger: Card) -> str:
    return f"{danger} would cost the victim nothing: {harmless_because(facts, danger.kind)}."


def _fault(facts: Facts, moves: Sequence[Move], better: Sequence[Move]) -> str:
    question, last = facts.view.question, moves[-1]
    if question is Question.SALVAGE or _may_do_more(facts, moves):
        return ""
    stays = question is Question.TRAVEL and moves[0].is_pass
    if stays and facts.can_steal_now and not facts.dud and not (better and better[0].is_pass):
        hired = f", with {facts.stand_in} for the Travel" if facts.missing else ""
        return f"{facts.you} hold a whole heist{hired}, and would end {facts.your} turn without it."
    if all(move.is_pass for move in moves):
        return _of_passing(facts, better)
    if last.card is None:
        return ""
    if last.is_use:
        return _of_using(facts, last.card)
    if last.card.kind is Kind.TREASURE and facts.parts_to_play and not facts.view.paying_for:
        return _of_stealing(facts, last.card, moves)
    return _of_playing(facts, cards_in(moves))


def _may_do_more(facts: Facts, moves: Sequence[Move]) -> bool:
    """Whether an ability may be the point of it, which only the judgement can weigh."""
    if facts.view.question in LETTING_GO:
        return False
    cards = cards_in(moves)
    if facts.view.question is Question.TRAVEL and not moves[0].is_pass:
        cards += facts.in_hand(Kind.LOCATION)
    return any(map(facts.is_special, cards))


def _of_passing(facts: Facts, better: Sequence[Move]) -> str:
    view, you = facts.view, facts.you
    match view.question:
        case Question.DEFEND if view.danger and view.danger.kind not in facts.harmless:
            answers = facts.answers(view.danger.kind)
            answers += view.guards(view.danger.kind)
            advised = [move.card for move in better if move.card in answers]
            if saviour := next(iter((*advised, *answers)), None):
                return f"{you} will {penalty(view)}, though {saviour} would stop it."
        case Question.RECRUIT | Question.STEAL if facts.can_steal_now and not facts.dud:
            return f"{you} can still steal a Treasure this turn."
        case Question.DESTINATION if facts.can_steal_now and not facts.dud:
            return f"there is nothing to steal in the {TIME_OF_LEGENDS}, and {you} hold a Location."
        case Question.TRAVEL | Question.RECRUIT if facts.held[Kind.CHARACTER]:
            return f"{you} hold a Character, and recruiting one costs no other card."
    return ""


def _of_using(facts: Facts, card: Card) -> str:
    effects = facts.effects(card)
    if facts.parts_to_play and facts.supplies_travel(card) and (words := _of_setting_out(facts)):
        return words
    for key, kind in (("steals", Kind.TREASURE), ("recruits", Kind.CHARACTER)):
        if effects.parts().keys() == {"pay", key} and facts.held[kind] < 2:
            held = f"only one {kind}" if facts.held[kind] else f"no {kind}s"
            return f"{facts.you} hold {held}, so {card} would add nothing."
    hires = facts.supplies_travel(card)
    spare = facts.spare + (hires and facts.held[Kind.TRAVEL] > 0)
    if facts.parts_to_play and (hires or not facts.missing) and spare < facts.price(card):
        return (
            f"{card} costs {counted(facts.price(card), 'card')} and {facts.you} have "
            f"{spare or 'none'} to spare, so paying must break up the heist."
        )
    return ""


def _of_setting_out(facts: Facts) -> str:
    if lacking := [kind for kind in HEIST_KINDS[1:] if not facts.held[kind]]:
        return f"without {some(lacking)} in hand, this journey has nothing to steal."
    return ""


def _of_stealing(facts: Facts, card: Card, moves: Sequence[Move]) -> str:
    view = facts.view
    if first_of(Kind.CHARACTER, cards_in(moves)):
        return ""
    if is_a_dud(card):
        return facts.costs_points(card)
    steals_left = max(1, view.steals_allowed - view.stolen)
    if steals_left == 1 and facts.held[Kind.TREASURE] > 1:
        for helper in filter(facts.steals_more, view.foresee(moves[:-1]).usable):
            if facts.price(helper) < facts.spare:
                return f"{helper} must be paid before this steal, so it gives up another Treasure."
    treasures = facts.in_hand(Kind.TREASURE)
    if any(each.ability or isinstance(each.value, tuple) for each in treasures):
        return ""
    richer = sum(facts.gain(each) > facts.gain(card) for each in treasures)
    best = max(treasures, key=facts.gain)
    return f"{best} is worth more than {card}." if richer >= steals_left else ""


def _of_playing(facts: Facts, cards: Sequence[Card]) -> str:
    view, card = facts.view, cards[0]
    match view.question:
        case Question.TRAVEL if card.kind is Kind.TRAVEL:
            return _of_setting_out(facts)
        case Question.DESTINATION if view.danger:
            return f"{facts.you} cannot steal after an escape, so this spends {card} for nothing."
        case Question.DESTINATION if not facts.held[Kind.TREASURE]:
            return f"without a Treasure in hand, there is nothing to steal at {card}."
        case Question.DEFEND if view.danger and view.danger.kind in facts.harmless:
            why = harmless_because(facts, view.danger.kind)
            return f"{view.danger} can take nothing, so this wastes {card}: {why}."
        case Question.THREATEN if card.kind in facts.harmless:
            return costs_nothing(facts, card)
        case Question.DISCARD | Question.PAY | Question.SHED if not (facts.missing or facts.dud):
            if facts.spare < view.owed or not (facts.parts_to_play or facts.has_a_turn):
                return ""
            for kind in facts.parts:
                parts = [each for each in cards if each.kind is kind]
                if len(parts) == facts.held[kind]:
                    return f"losing {listed(parts)} leaves {facts.your} heist without its {kind}."
    return ""
