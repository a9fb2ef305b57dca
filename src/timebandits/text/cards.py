"""What each card does under the rules in force: the same words on screen and on paper."""

from functools import cache
from typing import Final

from timebandits.engine import Card, Effects, Kind, Rules, When
from timebandits.engine.rules import kinds
from timebandits.engine.rules.effects import EFFECTS, LASTING
from timebandits.text.words import capitalised, counted, listed, sentences, with_article

TIME_OF_LEGENDS: Final = "Time of Legends"
HEIST: Final = "Travel + Location + Treasure = a heist"
HEIST_KINDS: Final = (Kind.TRAVEL, Kind.LOCATION, Kind.TREASURE)
DANGERS: Final = kinds.DANGERS
_MOMENTS: Final = {
    When.RECRUITED: "On joining your crew",
    When.TURN: "As your turn begins",
    When.STEAL: "When you steal",
    When.THREATENED: "When you are threatened",
}


def beaten_by(danger: Kind) -> tuple[Kind, ...]:
    """The kinds that answer a danger; none for a card that is no danger."""
    return kinds.ANSWERS.get(danger, ())


def beats(kind: Kind) -> tuple[Kind, ...]:
    return tuple(danger for danger in DANGERS if kind in beaten_by(danger))


@cache
def any_of(some: tuple[Kind, ...]) -> str:
    """As in "a Foe or Delay"."""
    return with_article(listed(some, "or"))


def effect(card: Card, rules: Rules) -> str:
    """What the card does. For a danger, `remedy` says what beats it."""
    match card.kind:
        case Kind.CHARACTER:
            return _ability(rules.effects(card))
        case Kind.TRAVEL:
            return f"Go to a Location, or escape {any_of(beats(card.kind))}."
        case Kind.LOCATION:
            return "Arrive by Travel, then steal a Treasure that turn."
        case Kind.TREASURE if rules.has_values:
            return f"Worth {counted(card.value, 'point')}. Steal it on arriving at a Location."
        case Kind.TREASURE:
            return "Steal it on arriving at a Location. Most Treasures wins."
        case Kind.FOE | Kind.GOD:
            return "Its victim loses a Character or, with none, a Treasure."
        case Kind.DELAY if not rules.turns_missed:
            return "Its victim loses nothing, under these rules."
        case Kind.DELAY:
            return f"Its victim misses {counted(rules.turns_missed, 'turn')}."
        case _:
            return f"Beats {any_of(beats(card.kind))}."


def remedy(card: Card) -> str:
    """What beats a danger; empty for any other card."""
    answers = beaten_by(card.kind)
    return f"Beaten by {listed(answers, 'or')}." if answers else ""


def rules_text(card: Card, rules: Rules) -> str:
    return f"{effect(card, rules)} {remedy(card)}".strip()


def score(points: int, rules: Rules) -> str:
    """As in "3 Treasures" or, where they differ in value, "3 points"."""
    return counted(points, score_unit(rules))


def score_unit(rules: Rules) -> str:
    return "point" if rules.has_values else "Treasure"


def price(card: Card, rules: Rules) -> int:
    """The cards that `use` costs; 0 for an ability that is not used."""
    return rules.effects(card).pay or 0


def deeds(effects: Effects) -> list[str]:
    """Each effect but `counts_as`, as it follows "pay to" or "when ...,"."""
    return [_deed(key, effects) for key in EFFECTS if getattr(effects, key) and key != "counts_as"]


def _deed(key: str, effects: Effects) -> str:
    amount, is_paid = getattr(effects, key), effects.pay is not None
    always = key in LASTING and not (is_paid or effects.when)
    match key:
        case "draw":
            return f"draw {amount if effects.pay else counted(amount, 'card')}"
        case "hand_limit" if always:
            return f"your hand limit is {amount} higher"
        case "hand_limit":
            return f"keep {counted(amount, 'more card')} this turn"
        case "steals":
            loot = "a second Treasure" if amount == 2 else f"up to {amount} Treasures"
            return f"steal {loot} in {'each' if always else 'this'} heist"
        case "recruits":
            return f"recruit up to {amount} Characters {'each' if always else 'this'} turn"
        case "immune_to" if always:
            return f"no {amount} can threaten you"
        case "immune_to":
            return (
                f"beat {with_article(amount)}" if is_paid else f"be safe from {amount}s this turn"
            )
        case "rob":
            once = " (once a turn)" if effects.when is When.STEAL else ""
            loot = "a rival of a Treasure" if amount == 1 else f"rivals of {amount} Treasures"
            return f"rob {loot}{once}"
        case "rivals_discard":
            return f"make each rival discard {counted(amount, 'card')}"
    raise AssertionError(f"the effect {key} has no words")


def _ability(effects: Effects) -> str:
    does = deeds(effects)
    if not (does or effects.counts_as):  # a rule can set a published number to none
        return "No ability, but takes a blow meant for your Treasure."
    if effects.when:
        return f"{_MOMENTS[effects.when]}, {listed(does)}."
    if effects.pay is None:
        return sentences(*(f"{deed}." for deed in does))
    pay = f"pay {counted(effects.pay, 'card')} from your hand"
    if effects.counts_as:
        kind = with_article(effects.counts_as)
        words = f"{pay} in place of {kind}" if effects.pay else f"use as {kind} at no cost"
        words += f", and {listed(does)}" if does else ""
    else:
        words = f"{pay} to {listed(does)}" if effects.pay else f"you may {listed(does)}"
    return f"Once in your turn, {words}." if effects.is_once_a_turn else f"{capitalised(words)}."
