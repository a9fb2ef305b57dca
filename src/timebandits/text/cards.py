"""What each card does under the rules in force: the same words on screen and on paper."""

from functools import cache
from typing import Final

from timebandits.engine import Ability, Card, Kind, Rules
from timebandits.engine.core.packed import has
from timebandits.engine.core.table import answers
from timebandits.engine.rules.roles import role_of
from timebandits.text.words import counted, listed, with_article

TIME_OF_LEGENDS: Final = "Time of Legends"
HEIST: Final = "Travel + Location + Treasure = a heist"
HEIST_KINDS: Final = (Kind.TRAVEL, Kind.LOCATION, Kind.TREASURE)
DANGERS: Final = (Kind.FOE, Kind.GOD, Kind.DELAY)


@cache
def beaten_by(danger: Kind) -> tuple[Kind, ...]:
    """The kinds that answer a danger; none for a card that is no danger."""
    if danger not in DANGERS:
        return ()
    roles = answers(role_of(Card("", danger)))
    return tuple(kind for kind in Kind if has(roles, role_of(Card("", kind))))


def beats(kind: Kind) -> tuple[Kind, ...]:
    return tuple(danger for danger in DANGERS if kind in beaten_by(danger))


@cache
def any_of(kinds: tuple[Kind, ...]) -> str:
    """As in "a Foe or Delay"."""
    return with_article(listed(kinds, "or"))


def effect(card: Card, rules: Rules) -> str:
    """What the card does. For a danger, `remedy` says what beats it."""
    match card.kind:
        case Kind.CHARACTER:
            return _ability(card.ability, rules)
        case Kind.TRAVEL:
            return f"Go to a Location, or escape {any_of(beats(card.kind))}."
        case Kind.LOCATION:
            return "Arrive by Travel, then steal a Treasure that turn."
        case Kind.TREASURE:
            return "Steal it on arriving at a Location. Most Treasures wins."
        case Kind.FOE | Kind.GOD:
            return "Its victim loses a Character or, with none, a Treasure."
        case Kind.DELAY:
            return f"Its victim misses {counted(rules.turns_missed, 'turn')}."
        case _:
            return f"Beats {any_of(beats(card.kind))}."


def remedy(card: Card) -> str:
    """What beats a danger; empty for any other card."""
    kinds = beaten_by(card.kind)
    return f"Beaten by {listed(kinds, 'or')}." if kinds else ""


def rules_text(card: Card, rules: Rules) -> str:
    return f"{effect(card, rules)} {remedy(card)}".strip()


def price(ability: Ability | None, rules: Rules) -> int:
    """The cards that `use` costs; 0 for an ability that is not used."""
    return {
        Ability.FIDGIT: rules.fidgit_price,
        Ability.STRUTTER: rules.strutter_price,
        Ability.DREAMER: rules.dreamer_price,
        None: 0,
    }.get(ability, 0)


def _ability(ability: Ability | None, rules: Rules) -> str:
    pay = f"Pay {counted(price(ability, rules), 'card')} from your hand"
    match ability:
        case Ability.KEVIN:
            return f"On joining your crew, draw {counted(rules.kevin_draws, 'card')}."
        case Ability.FIDGIT:
            return f"{pay} to draw 1."
        case Ability.RANDALL:
            return "Steal a second Treasure in each heist."
        case Ability.STRUTTER:
            return f"{pay} in place of a Solution."
        case Ability.DREAMER:
            return f"{pay} in place of a Travel."
        case Ability.OG:
            return "Your hand limit is 1 higher."
        case None:
            return "No ability, but takes a blow meant for your Treasure."
