"""What is plainly wrong with an offer, if anything. Only the coach can say whether it matters."""

from collections.abc import Sequence

from timebandits.coach.reasons.facts import Facts, cards_in, some
from timebandits.engine import Card, Kind, Move, Question
from timebandits.text.cards import HEIST_KINDS, TIME_OF_LEGENDS
from timebandits.text.prompts import penalty
from timebandits.text.words import capitalised, counted, listed


def drawback(facts: Facts, moves: Sequence[Move], better: Sequence[Move] = ()) -> str:
    """Given the moves of a better choice, it names no fault that those would share."""
    first = next((move for move in moves if not move.is_pass), None)
    if first is None:
        return capitalised(_of_passing(facts, better))
    if first.card is None:
        return ""
    if first.is_use:
        return capitalised(_of_using(facts, first.card))
    return capitalised(_of_playing(facts, cards_in(moves)))


def is_idle(facts: Facts, moves: Sequence[Move]) -> bool:
    """A journey with nothing to steal, by a player who need not shed cards or dig on arrival."""
    card = moves[0].card
    if facts.view.question is not Question.TRAVEL or card is None:
        return False
    sets_out = facts.supplies_travel(card) if moves[0].is_use else card.kind is Kind.TRAVEL
    has_a_use = facts.over_limit or any(map(facts.only_draws, facts.me.crew))
    return bool(sets_out and _of_setting_out(facts)) and not (has_a_use and facts.view.deck_size)


def _of_passing(facts: Facts, better: Sequence[Move]) -> str:
    view, you, held = facts.view, facts.you, facts.held
    recruits = any(card.kind is Kind.CHARACTER for card in cards_in(better))
    match view.question:
        case Question.DEFEND if view.danger and view.danger.kind not in facts.harmless:
            answers = facts.answers(view.danger.kind)
            answers.sort(key=lambda card: card not in cards_in(better))
            guard = facts.guard(view.danger.kind)
            use = [move for move in view.legal_moves() if move.is_use and move.card == guard]
            if use and (not answers or use[0] in better):
                return f"{you} will {penalty(view)}, though {guard} would stop it."
            if answers:
                return f"{you} will {penalty(view)}, though {answers[0]} would stop it."
        case Question.RECRUIT | Question.STEAL if view.arrived and held[Kind.TREASURE]:
            return f"{you} can still steal a Treasure this turn."
        case Question.DESTINATION if facts.travelling and not facts.missing:
            return f"there is nothing to steal in the {TIME_OF_LEGENDS}, and {you} hold a Location."
        case Question.TRAVEL if not (facts.missing or recruits):
            return f"{you} hold a whole heist, and would end {facts.your} turn without it."
        case Question.TRAVEL | Question.RECRUIT if held[Kind.CHARACTER]:
            return f"{you} hold a Character, and recruiting one costs no other card."
    return ""


def _of_using(facts: Facts, card: Card) -> str:
    if facts.view.question is not Question.TRAVEL:
        return ""
    if facts.supplies_travel(card):
        if words := _of_setting_out(facts):
            return words
        parts = len(HEIST_KINDS) - 1
    elif facts.missing:
        return ""
    else:
        parts = len(HEIST_KINDS)
    spare = len(facts.hand) - parts
    if spare >= facts.price(card):
        return ""
    return (
        f"{card} costs {counted(facts.price(card), 'card')} and {facts.you} have "
        f"{spare or 'none'} to spare, so paying must break up the heist."
    )


def _of_setting_out(facts: Facts) -> str:
    if lacking := [kind for kind in facts.missing if kind is not Kind.TRAVEL]:
        return f"without {some(lacking)} in hand, this journey has nothing to steal."
    return ""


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
            return f"{view.danger} can take nothing, so this spends {card} for nothing."
        case Question.THREATEN if card.kind in facts.harmless:
            return f"{card} would cost the victim nothing."
        case Question.STEAL if card.value < (best := facts.richest_card).value:
            return f"{best} is worth more than {card}."
        case Question.DISCARD | Question.PAY | Question.SHED if not (
            facts.missing or facts.no_more_heists
        ):
            for kind in HEIST_KINDS[1:] if facts.travelling else HEIST_KINDS:
                parts = [each for each in cards if each.kind is kind]
                if len(parts) == facts.held[kind]:
                    return f"losing {listed(parts)} leaves {facts.your} heist without its {kind}."
    return ""
