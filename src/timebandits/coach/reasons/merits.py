"""Why a choice is a good one, from facts that its player can check on the table."""

from collections.abc import Sequence

from timebandits.coach.reasons.abilities import for_forfeiting, for_recruiting, for_using
from timebandits.coach.reasons.dangers import (
    for_defending,
    for_sparing,
    for_taking_it,
    for_threatening,
)
from timebandits.coach.reasons.drawbacks import drawback
from timebandits.coach.reasons.facts import YOU, Facts, Person, cards_in, first_of
from timebandits.coach.reasons.heists import for_staying, for_stealing, for_waiting
from timebandits.coach.reasons.inventions import for_an_event, for_salvaging
from timebandits.coach.reasons.letting_go import for_letting_go, given_up, worth_keeping
from timebandits.engine import Card, Kind, Move, Question, View
from timebandits.engine.moves import LETTING_GO
from timebandits.match.offers import named_run
from timebandits.text.cards import in_play_ability, score
from timebandits.text.words import Voice, counted, sentences


def reason(
    view: View, moves: Sequence[Move], instead_of: Sequence[Move] = (), person: Person = YOU
) -> str:
    """For the moves of one choice; against those of another, if that is what it is set beside."""
    # The reason to answer a danger says already what taking it costs.
    danger, answer = view.danger if view.question is Question.DEFEND else None, moves[-1]
    stops_it = danger and (not answer.is_use or answer.card in view.guards(danger.kind))
    is_said = stops_it and all(move.is_pass for move in instead_of)
    against = _against(Facts(view, person), instead_of, moves) if instead_of and not is_said else ""
    if against and all(move.is_pass for move in moves):
        return against
    return sentences(against, _for(Facts(view, person, moves), instead_of))


def warning(
    view: View, moves: Sequence[Move], better: Sequence[Move], voice: Voice | None = None
) -> str:
    """Against any choice that the judgement finds clearly worse than another. Never empty."""
    facts = Facts(view, YOU, better)
    if words := _against(Facts(view), moves, better) or _given_up(facts, moves):
        return sentences(words)
    return sentences(f"Better: “{named_run(better, view, voice)}”.", _for(facts, moves))


def _given_up(facts: Facts, moves: Sequence[Move]) -> str:
    """What the better choice, which the facts follow, would have kept."""
    question, cards, better = facts.view.question, cards_in(moves), cards_in(facts.moves)
    lost = None if facts.moves[-1].is_use else given_up(facts, cards, better)
    if lost and question in (*LETTING_GO, Question.DEFEND):
        use = worth_keeping(facts, lost, better)
        return f"this gives up {use}." if use != lost.name else ""
    if lost and question is Question.FORFEIT and in_play_ability(lost, facts.view.rules):
        return f"this gives up {facts.ability(lost)}." if facts.has_a_turn else ""
    joins = first_of(Kind.CHARACTER, better)
    is_early = question in (Question.TRAVEL, Question.RECRUIT) and not facts.best_prize
    if is_early and lost and (words := _for_saving_a_robber(facts, [lost])):
        return words
    if question in (Question.TRAVEL, Question.RECRUIT) and joins and joins not in cards:
        waits = facts.moves[0].is_pass and not moves[0].is_pass and not facts.missing
        if waits and question is Question.TRAVEL:
            return for_waiting(facts)
        return f"this passes over {facts.ability(joins)}."
    return ""


def _against(facts: Facts, moves: Sequence[Move], better: Sequence[Move]) -> str:
    if words := drawback(facts, moves, better):
        return words
    card = moves[-1].card
    if not (card and moves[-1].is_use and facts.price(card)):
        return ""
    held = len(facts.hand)
    cost = f"{facts.price(card)} of {facts.your} {held} cards"
    cost = cost if facts.price(card) < held else f"{facts.your} whole hand"
    gain = ", and draws only one" if facts.only_draws(card) == 1 < facts.price(card) else ""
    return sentences(f"using {card} takes {cost}{gain}.")


def _for(facts: Facts, other: Sequence[Move]) -> str:
    question = facts.view.question
    if question is Question.SALVAGE:
        return for_salvaging(facts, cards_in(facts.moves)[0])
    is_played = question not in (*LETTING_GO, Question.FORFEIT)
    special = [card for card in cards_in(facts.moves) if is_played and facts.is_special(card)]
    abilities = [f"this plays {facts.ability(card)}." for card in special]
    return sentences(_for_its_kind(facts, other), *abilities)


def _for_its_kind(facts: Facts, other: Sequence[Move]) -> str:
    view, last = facts.view, facts.moves[-1]
    cards, others = cards_in(facts.moves), cards_in(other)
    if last.is_pass:
        return _for_passing(facts, others)
    if last.card is None:
        theirs = score(view.player(last.rival).points, view.rules)
        return f"this takes {view.prize(last.rival)}, from a pile of {theirs}, and {facts.score}."
    if last.is_use:
        return for_using(facts, last.card)
    card = last.card
    match view.question:
        case question if question in LETTING_GO:
            return for_letting_go(facts, cards, others)
        case Question.FORFEIT:
            return for_forfeiting(facts, card, others)
        case Question.THREATEN:
            return for_threatening(facts, card, others)
        case Question.DEFEND:
            return for_defending(facts, card, others)
    if card.kind is Kind.EVENT:
        return for_an_event(facts, card)
    if card.kind is Kind.CHARACTER:
        return sentences(_for_its_timing(facts, other), for_recruiting(facts, card, others))
    if facts.parts_to_play and not facts.missing:
        skips_recruiting = card.kind is Kind.TREASURE and view.question is not Question.STEAL
        saved = _for_saving_a_robber(facts, facts.hand) if skips_recruiting else ""
        return sentences(for_stealing(facts), saved)
    return _for_making_room(facts, card)


def _for_its_timing(facts: Facts, other: Sequence[Move]) -> str:
    """Of recruiting on the way to a steal, or in place of one, unless the other does the same."""
    sets_out = not facts.moves[0].is_pass
    if facts.view.question is not Question.TRAVEL or facts.missing:
        return ""
    if other and sets_out != other[0].is_pass:
        return ""
    return for_stealing(facts) if sets_out else for_waiting(facts)


def _for_making_room(facts: Facts, card: Card) -> str:
    """A Travel or a Location, with nothing to steal."""
    if facts.is_special(card):
        return ""
    places = list(filter(facts.is_special, facts.in_hand(Kind.LOCATION)))
    if card.kind is Kind.TRAVEL and places:
        return f"this can lead to {facts.ability(places[0])}."
    if facts.parts_to_play and facts.missing == [Kind.TREASURE] and facts.view.deck_size:
        joining = [
            each for each in facts.hand if facts.works_on_joining(each) and facts.is_able(each)
        ]
        paid = [each for each in facts.working if facts.price(each) <= facts.spare]
        diggers = [
            *(each for each in joining if facts.effects(each).draw),
            *filter(facts.only_draws, paid),
        ]
        if diggers and facts.unseen[Kind.TREASURE]:
            odds = facts.odds([Kind.TREASURE])
            return f"once there, {diggers[0]} may draw a Treasure to steal ({odds})."
    if facts.over_limit:
        over = counted(facts.over_limit, "card")
        return f"{facts.you} are {over} over the hand limit, and playing {card} saves a discard."
    return f"playing {card} only makes room in the hand."


def _for_passing(facts: Facts, unplayed: Sequence[Card]) -> str:
    view, you, your = facts.view, facts.you, facts.your
    uses = [move.card for move in view.legal_moves() if move.is_use and move.card]
    match view.question:
        case _ if facts.dud and facts.can_steal_now and not first_of(Kind.CHARACTER, unplayed):
            return facts.costs_points(facts.dud)
        case Question.TRAVEL | Question.RECRUIT if words := _for_holding_back(facts, unplayed):
            return words
        case Question.TRAVEL:
            could_recruit = facts.held[Kind.CHARACTER] and facts.has_a_turn and not unplayed
            return sentences(for_staying(facts), _safe_in_hand(facts) if could_recruit else "")
        case Question.DEFEND:
            return for_taking_it(facts, unplayed, uses)
        case _ if len(view.legal_moves()) == 1 and not facts.can_steal_now:
            return f"nothing in {your} hand can be played here."
        case Question.THREATEN:
            return for_sparing(facts, unplayed)
        case Question.DESTINATION if not facts.can_steal_now:
            why = "after an escape" if view.danger else "without a Treasure"
            later = ", so the Location is better kept" if facts.can_steal_later(facts.held) else ""
            return f"{you} cannot steal {why}{later}."
        case _ if facts.can_steal_now:
            return f"{facts.score}, and no danger or robber can take a Treasure in hand."
        case Question.RECRUIT if facts.held[Kind.CHARACTER]:
            return _safe_in_hand(facts)
        case Question.DISCARD:
            return f"{you} are within {your} hand limit of {facts.me.hand_limit}."
    lacking = Kind.TREASURE if view.arrived else Kind.CHARACTER
    return f"{', and '.join([f'{you} hold no {lacking}s', *facts.prices(uses)])}."


def _for_holding_back(facts: Facts, unplayed: Sequence[Card]) -> str:
    """Why not to recruit, where that is what passing gives up."""
    kept = unplayed[:1] or (() if facts.can_steal_now else facts.hand)
    if words := _for_saving_a_robber(facts, kept):
        return words
    if first_of(Kind.CHARACTER, unplayed[:1]):
        return _safe_in_hand(facts)
    return ""


def _safe_in_hand(facts: Facts) -> str:
    return f"no danger can take a Character in {facts.your} hand."


def _for_saving_a_robber(facts: Facts, cards: Sequence[Card]) -> str:
    card, best = next(filter(facts.robs_on_joining, cards), None), facts.best_prize
    if card is None or facts.carries(facts.held) <= len(cards_in(facts.moves)):
        return ""
    prize = f"the best prize now is worth {counted(best, 'point')}"
    return f"{card} robs only on joining, and {prize if best else 'no rival has a Treasure'}."
