"""What a card in hand is good for, and why another can be spared."""

from collections import Counter
from collections.abc import Sequence

from timebandits.coach.reasons.facts import Facts, some
from timebandits.engine import Card, Kind, Threats, TieBreak
from timebandits.text.cards import DANGERS, HEIST_KINDS, any_of, beaten_by, beats, is_a_dud
from timebandits.text.words import counted, listed, sentences


def for_letting_go(facts: Facts, cards: Sequence[Card], instead_of: Sequence[Card]) -> str:
    """For a whole discard or payment; against another, only where the two differ."""
    left = facts.left_after(cards)
    going = list((Counter(cards) - Counter(instead_of)).elements()) or cards
    one_of_each = {card.kind: card for card in going}.values()
    why = list(dict.fromkeys(_why_spare(facts, card, left) for card in one_of_each))[:3]
    kept = ""
    if saved := given_up(facts, instead_of, cards):
        kept = f"this keeps {worth_keeping(facts, saved, cards)}."
    elif all(left[kind] for kind in facts.parts) and facts.can_steal(left):
        kept = f"this keeps {'the rest of the' if facts.travelling else 'a whole'} heist."
    return sentences(f"{listed(going)} can go." if len(going) > 1 else "", *why, kept)


def given_up(facts: Facts, cards: Sequence[Card], others: Sequence[Card]) -> Card | None:
    """Of the cards that the others would keep, the dearest or else the scarcest."""
    lost = Counter(cards) - Counter(others)
    return min(
        lost, key=lambda card: (-max(1, facts.gain(card)), facts.held[card.kind]), default=None
    )


def worth_keeping(facts: Facts, card: Card, going: Sequence[Card] = ()) -> str:
    """The card, and its use once those others have gone: "Wit, which stops a Foe or Delay"."""
    kind, your = card.kind, facts.your
    if facts.is_special(card):
        return facts.ability(card)
    if is_a_dud(card) and not facts.breaks_ties(TieBreak.TREASURES_IN_HAND):
        return card.name
    left = facts.left_after(going)
    if kind in HEIST_KINDS and (
        facts.can_steal_later(left) or (kind in facts.parts and facts.can_steal(left))
    ):
        if facts.gain(card) > 1:
            return f"{card}, which is worth {facts.gain(card)} points"
        if facts.held[kind] > 1:
            return f"{card}, one of {your} {facts.held[kind]} {kind}s: every heist needs one"
        return f"{card}, {your} only {kind} for {'a' if facts.missing else your} heist"
    if kind is Kind.TREASURE and facts.breaks_ties(TieBreak.TREASURES_IN_HAND):
        return f"{card}, which counts in a tie while in hand"
    if kind in DANGERS and facts.has_a_victim:
        return f"{card}, a {kind} that {facts.odds(beaten_by(kind))} would stop"
    if kind is Kind.CHARACTER and facts.carries(left) > 0:
        return f"{card}, who could still be recruited"
    if facts.has_a_turn and facts.any_unseen(beats(kind)):
        return f"{card}, which stops {any_of(beats(kind))} ({facts.odds(beats(kind))})"
    return card.name


def not_needed(facts: Facts, what: str) -> str:
    return f"{facts.you} are not due another turn in which to need {what}."


def _why_spare(facts: Facts, card: Card, left: Counter[Kind]) -> str:
    kind, you = card.kind, facts.you
    if facts.last_turn and not (facts.parts_to_play or facts.view.seat != facts.view.turn):
        if kind is Kind.TREASURE and left[kind] and facts.breaks_ties(TieBreak.TREASURES_IN_HAND):
            return f"{you} keep {counted(left[kind], 'Treasure')} in hand for a tie."
        return "the game ends with this turn."
    if is_a_dud(card):
        return facts.costs_points(card)
    if kind is Kind.EVENT or facts.is_special(card):
        return f"{card} does nothing while it is in {facts.your} hand."
    if left[kind] and kind is Kind.CHARACTER:
        return f"{you} keep another Character, and can seldom recruit two at once."
    if left[kind]:
        return f"{card} is a spare: {you} keep another {kind}."
    if kind in HEIST_KINDS:
        return _why_spare_part(facts, card, left)
    if kind in DANGERS:
        return _why_spare_danger(facts, card)
    if kind is Kind.CHARACTER:
        return f"{card} does nothing until recruited."
    alike = any_of(tuple(each for each in Kind if beats(each) == beats(kind)))
    if not facts.any_unseen(beats(kind)):
        return f"{alike} stops only {any_of(beats(kind))}, and every one has been seen."
    if beats(kind) == (Kind.FOE,) and not (facts.me.crew or facts.me.treasures):
        return f"{alike} stops only a Foe, and {you} have nothing yet for one to take."
    if not facts.has_a_turn:
        return not_needed(facts, card.name)
    return f"{alike} stops only {any_of(beats(kind))} ({facts.odds(beats(kind))})."


def _why_spare_part(facts: Facts, card: Card, left: Counter[Kind]) -> str:
    if card.kind not in facts.parts:
        return f"the heist under way needs no {card.kind} card."
    if facts.no_more_heists:
        return f"there is no heist to save for: {facts.no_more_heists}."
    can_hire = facts.stand_in and facts.can_steal(left) and not facts.ahead.sheds_again
    if card.kind is Kind.TRAVEL and can_hire and facts.is_plain:
        return f"{facts.stand_in} can stand in for a Travel."
    if facts.missing:
        return f"{card} makes no heist without {some(facts.missing)}."
    if facts.ahead.drawn and facts.unseen[card.kind]:
        return f"{card} could be replaced by {facts.odds([card.kind])}."
    return f"{card} is part of a heist, but a card has to go."


def _why_spare_danger(facts: Facts, card: Card) -> str:
    view, kind = facts.view, card.kind
    assert view.seat is not None
    if facts.is_plain and not facts.has_a_victim:
        return f"no later turn is due in which {facts.you} could play {card}."
    if 4 * sum(facts.unseen[each] for each in beaten_by(kind)) >= facts.unseen.total() > 0:
        return f"a {kind} is easy to stop: {facts.odds(beaten_by(kind))} would do it."
    if kind is Kind.DELAY:
        return "a Delay takes neither a Character nor a Treasure."
    one = view.rules.threats is Threats.LEFT
    victims = [view.player((view.seat - 1) % view.players)] if one else facts.rivals
    if any(each.treasures and not each.crew for each in victims):
        return f"{facts.stoppers(kind)}."
    if any(each.crew for each in victims):
        return f"as things stand, {card} could take only a Character."
    return f"as things stand, {card} would find nothing to take."
