"""Why to play a danger or to keep it, and why to answer one or to take it."""

from collections.abc import Sequence

from timebandits.coach.reasons.drawbacks import costs_nothing, harmless_because
from timebandits.coach.reasons.facts import BLOWS, Facts
from timebandits.coach.reasons.letting_go import not_needed, worth_keeping
from timebandits.engine import Card, Kind, When
from timebandits.text.cards import any_of, beaten_by, beats, score
from timebandits.text.prompts import penalty
from timebandits.text.words import counted, sentences, with_article


def for_threatening(facts: Facts, card: Card, others: Sequence[Card]) -> str:
    victim = facts.victim
    if card.kind in facts.harmless:  # so any ability is the whole reason
        return "" if facts.is_special(card) else costs_nothing(facts, card)
    if card.kind is Kind.DELAY:
        own = facts.effects(card)
        more = own.miss if own.when is When.UNANSWERED and facts.is_special(card) else 0
        loss = f"misses {counted(facts.view.rules.turns_missed + more, 'turn')}"
    elif victim.crew:
        loss = f"loses a Character, from a crew of {len(victim.crew)}"
    else:
        loss = "loses a Treasure, having no crew"
    unlike = [each.kind for each in others[:1] if each.kind is not card.kind and victim.hand_size]
    return sentences(
        f"unless {card} is stopped, the victim {loss}.",
        _defences(facts, card.kind),
        *(f"{facts.stoppers(kind)}." for kind in unlike),
    )


def _defences(facts: Facts, danger: Kind) -> str:
    """What the victim can be seen to have against it."""
    cards = facts.victim.hand_size
    if guard := facts.guard(danger):
        return f"the victim's {guard} can stop {with_article(danger)} {facts.for_price(guard)}."
    if not cards:
        return "the victim's hand is empty."
    for card in facts.view.known(facts.view.turn):
        if card.kind in beaten_by(danger):
            return f"the victim is known to hold {card}, which stops {with_article(danger)}."
    if not facts.any_unseen(beaten_by(danger)):
        return f"{facts.stoppers(danger)}."
    return f"{facts.stoppers(danger)}, and the victim holds {counted(cards, 'card')}."


def for_sparing(facts: Facts, unplayed: Sequence[Card]) -> str:
    view, victim = facts.view, facts.victim
    playable = unplayed or [move.card for move in view.legal_moves() if move.card]
    if special := next((it for it in playable if it in facts.hand and facts.is_special(it)), None):
        return f"this keeps {facts.ability(special)}."
    kinds = {facts.effects(card).counts_as or card.kind: card for card in playable}
    kind = next((kind for kind in kinds if kind not in facts.harmless), None)
    if kind is None:
        why = dict.fromkeys(harmless_because(facts, kind) for kind in kinds)
        return f"{any_of(tuple(kinds))} would cost the victim nothing: {', and '.join(why)}."
    state = ""
    if kind in BLOWS and victim.crew:
        state = f"a {kind} would take only a Character, from a crew of {len(victim.crew)}."
    elif victim.points < facts.me.points:
        state = f"the victim has fewer than {facts.your} {score(facts.me.points, view.rules)}."
    card, spare = kinds[kind], "being over the hand limit, the victim has a card to lose anyway."
    return sentences(
        state,
        _defences(facts, kind),
        spare if victim.over_limit else "",
        f"{card} can wait for a better moment."
        if card in facts.hand and facts.has_a_victim
        else "",
    )


def for_taking_it(facts: Facts, unplayed: Sequence[Card], uses: Sequence[Card]) -> str:
    view, danger = facts.view, facts.view.danger
    assert danger is not None
    if danger.kind in facts.harmless:
        return f"{danger} can take nothing: {harmless_because(facts, danger.kind)}."
    answers = unplayed or facts.answers(danger.kind)
    if not answers:
        helpless = f"no card in {facts.your} hand stops {danger}"
        return f"{', and '.join([helpless, *facts.prices(uses)[:1]])}."
    cost = f"{facts.you} {penalty(view)}"
    if danger.kind in BLOWS and facts.me.crew and not view.unanswered.does:
        cost += f", from a crew of {len(facts.me.crew)}"
    if facts.last_turn:
        return f"{cost}, but the game ends with this turn, and so far {facts.score}."
    return f"{cost}, but keep {worth_keeping(facts, answers[0])}."


def for_defending(facts: Facts, card: Card, others: Sequence[Card]) -> str:
    """With a card from the hand, or a Character who is paid."""
    view, danger = facts.view, facts.view.danger
    assert danger is not None
    is_paid = not beats(card.kind)
    stops = f"{card} stops {danger}{f' {facts.for_price(card)}' if is_paid else ''}."
    stake = "" if danger.kind in facts.harmless else f"otherwise {facts.you} {penalty(view)}."
    answers = others or facts.answers(danger.kind)
    kept = [each for each in answers if beats(each.kind) != beats(card.kind)]
    also = ""
    if not facts.has_a_turn:
        also = not_needed(facts, "cards" if is_paid else card.name)
    elif kept and len(facts.hand) > facts.price(card):
        paid = [each for each in facts.hand if each != kept[0]][: facts.price(card)]
        also = f"this keeps {worth_keeping(facts, kept[0], paid if is_paid else [card])}."
    elif facts.over_limit:
        also = facts.a_card_must_go
    return sentences(stops, stake, also)
