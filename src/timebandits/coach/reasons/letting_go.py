"""What a card in hand is good for, and why another can be spared."""

from collections import Counter
from collections.abc import Sequence

from timebandits.coach.reasons.facts import Facts, some
from timebandits.engine import Card, Kind, Threats, TieBreak
from timebandits.text.cards import DANGERS, HEIST_KINDS, any_of, beaten_by, beats
from timebandits.text.words import capitalised, counted, listed


def for_letting_go(facts: Facts, cards: Sequence[Card], instead_of: Sequence[Card]) -> str:
    """For a whole discard or payment; against another, only where the two differ."""
    left = facts.held - Counter(card.kind for card in cards)
    going = [card for card in cards if card not in instead_of] or cards
    said = [f"{listed(going)} can go."] if len(going) > 1 else []
    kinds = dict.fromkeys(card.kind for card in going)
    one_of_each = [next(card for card in going if card.kind is kind) for kind in kinds][:3]
    said += dict.fromkeys(_why_spare(facts, card, left) for card in one_of_each)
    saved = [card for card in instead_of if card not in cards]
    if saved := sorted(saved, key=lambda card: facts.held[card.kind]):
        said.append(f"this keeps {worth_keeping(facts, saved[0])}.")
    elif facts.travelling and all(left[kind] for kind in HEIST_KINDS[1:]):
        said.append("this keeps the Location and the Treasure for the heist.")
    elif all(left[kind] for kind in HEIST_KINDS) and not facts.no_more_heists:
        said.append("this keeps a whole heist.")
    return " ".join(map(capitalised, said))


def worth_keeping(facts: Facts, card: Card) -> str:
    """The card, and its use: "Wit, which stops a Foe or Delay"."""
    kind, your = card.kind, facts.your
    if card.value > 1 and not facts.no_more_heists:
        return f"{card}, which is worth {card.value} points"
    if kind in HEIST_KINDS and not facts.no_more_heists:
        if facts.held[kind] > 1:
            return f"{card}, one of {facts.held[kind]} {kind}s, for a further heist"
        whole = f"{your} heist" if not facts.missing else "a heist"
        return f"{card}, {your} only {kind} for {whole}"
    if kind is Kind.TREASURE and facts.breaks_ties(TieBreak.TREASURES_IN_HAND):
        return f"{card}, which counts in a tie while in hand"
    if facts.last_turn:
        return card.name
    if kind in DANGERS:
        return f"{card}, a {kind} that {facts.odds(beaten_by(kind))} would stop"
    if kind is Kind.CHARACTER:
        return f"{card}, to recruit"
    if beats(kind):
        return f"{card}, which stops {any_of(beats(kind))} ({facts.odds(beats(kind))})"
    return card.name


def _why_spare(facts: Facts, card: Card, left: Counter[Kind]) -> str:
    kind, you = card.kind, facts.you
    if facts.last_turn and not facts.travelling:
        if kind is Kind.TREASURE and facts.breaks_ties(TieBreak.TREASURES_IN_HAND):
            return f"{you} keep {counted(left[kind], 'Treasure')} in hand for a tie."
        return "the game ends with this turn."
    if left[kind]:
        return f"{you} keep another {kind}."
    if kind is Kind.TRAVEL and facts.travelling:
        return "this journey needs no Travel card."
    if kind in HEIST_KINDS and facts.no_more_heists:
        return f"no heist is possible any more, since {facts.no_more_heists}."
    if kind is Kind.TRAVEL and facts.stand_in:
        return f"{facts.stand_in} can stand in for a Travel."
    if kind in HEIST_KINDS and facts.missing:
        return f"{card} makes no heist without {some(facts.missing)}."
    if kind in HEIST_KINDS:
        return f"{card} could be replaced by {facts.odds([kind])}."
    if kind in DANGERS:
        return _why_spare_danger(facts, card)
    if kind is Kind.CHARACTER:
        return f"{card} does nothing while in hand."
    if not any(facts.unseen[danger] for danger in beats(kind)):
        return f"{card} stops only {any_of(beats(kind))}, and no such card is left unseen."
    if beats(kind) == (Kind.FOE,) and not (facts.me.crew or facts.me.treasures):
        return f"{card} stops only a Foe, and {you} have nothing yet for one to take."
    return f"{card} stops only {any_of(beats(kind))}: {facts.odds(beats(kind))}."


def _why_spare_danger(facts: Facts, card: Card) -> str:
    view = facts.view
    assert view.seat is not None
    victim = view.player((view.seat - 1) % view.players)
    has_one_victim = view.rules.threats is Threats.LEFT or view.players == 2
    if 4 * sum(facts.unseen[kind] for kind in beaten_by(card.kind)) >= facts.unseen.total():
        return f"{facts.stoppers(card.kind)}."
    if card.kind is Kind.DELAY:
        left = counted(view.deck_size, "card")
        return f"{card} can only hold up one rival, with {left} left to draw."
    if not has_one_victim:
        rivals = facts.rivals
        exposed = sum(bool(each.treasures and not each.crew) for each in rivals)
        return f"{card} could take a Treasure from {exposed or 'none'} of the {len(rivals)} rivals."
    if victim.crew:
        return f"{card} would take only a Character: the victim has a crew of {len(victim.crew)}."
    if victim.treasures:
        return f"{facts.stoppers(card.kind)}."
    return f"{card} would meet a victim with nothing to lose."
