"""The words of the workshop's forms. An effect is called by what its card would say."""

from collections.abc import Sequence
from typing import Final

from timebandits.engine import PUBLISHED, Effects, Kind, Rules, When
from timebandits.engine.rules.effects import ROBBERY
from timebandits.engine.rules.kinds import DANGERS
from timebandits.engine.rules.pairings import ALWAYS, PAY
from timebandits.engine.rules.ruleset import Threats
from timebandits.text.cards import OCCASIONS, WHILE_LAID, deeds, signed
from timebandits.text.words import capitalised, listed, with_article

NEW_DECK: Final = "My expansion"
NEW_CARD: Final = "New card"
OPENED: Final = "As opened"
ON_PAPER: Final = "This card is printed, but left out of games on screen."
IN_A_CREW: Final = "It begins in a crew, so what it is worth shows in how fair the deck is."
TESTING: Final = "testing…"
STRONGER: Final = "stronger"
WEAKER: Final = "weaker"
NO_MORE: Final = "(none)"
NO_NAME: Final = "Give it a name."
NAME_TAKEN: Final = "Another card has that name."
ONLY_A_PICTURE: Final = "That is a picture. Invent a card first, and then choose it as its picture."
GIVE_PICTURES: Final = "Open a card to choose its picture."

_LABELS: Final = {
    # A card's.
    "looks_like": "Emblem",
    "copies": "Copies in the deck",
    "value": "Points",
    "set": "Copies score",
    "ability": "What it does",
    "effect": "Add an effect",
    "pay": "Price, in cards from your hand",
    "needs": "Only with",
    "paper": "Any other idea",
    "paper_text": "In words",
    # The rules'.
    "deal": "Cards dealt",
    "hand_limit": "Hand limit",
    "draw": "Cards drawn each turn",
    "turns_missed": "Turns missed for a Delay",
    "kevin_draws": "Cards that Kevin draws",
    "fidgit_price": "Fidgit's price",
    "strutter_price": "Strutter's price",
    "dreamer_price": "The Quixotic Dreamer's price",
    "threats": "Dangers",
    "last_round": "The end",
    "tie_breaks": "Ties go by",
    "crew": "Starting crews",
}
NOTES: Final = {
    "value": "What one, two and so on are worth together.",
    "paper_text": "Bots cannot read, so a card with such words is only for printing.",
}
HINTS: Final = {"flavour": "A line in italics", "paper_text": "Everyone swaps hands."}
CHOICES: Final[dict[str, dict[str, str]]] = {
    "set": {"": "Each by itself", "yes": "Together, as a set"},
    "threats": {Threats.LEFT: "From the player on your left", Threats.ANYONE: "From any rival"},
    "last_round": {"": "When the deck runs out", "yes": "After one last round"},
    "spread": {"": "The same for all", "place": "By turn order", "table": "By size of table too"},
}
NONE: Final = {"looks_like": "Its kind's", "needs": "Any crew"}
_MOMENTS: Final = {ALWAYS: "Always", PAY: "When you pay for it", When.PLAYED: "When it is played"}


def label(key: str) -> str:
    return _LABELS.get(key) or capitalised(key.replace("_", " "))


def moment_words(moment: str, kind: Kind) -> str:
    if moment == ALWAYS and kind in WHILE_LAID:
        return WHILE_LAID[kind]
    if moment == When.PLAYED and kind in DANGERS:
        return "When it is played, beaten or not"
    return _MOMENTS.get(moment) or OCCASIONS[When(moment)]


def effect_words(effects: Effects) -> str:
    """Of an ability that has one effect."""
    if effects.counts_as:
        return f"Stand in for {with_article(effects.counts_as)}"
    return capitalised(listed(deeds(effects)))


def amount_words(amount: object) -> str:
    return "Robbery" if amount == ROBBERY else signed(amount)


def room_words(rules: Rules, left: int) -> str:
    more = f"{left or 'no'} more {'ability' if left == 1 else 'abilities'}"
    return f"{len(rules.printed)} cards, with room for {more}."


def base_name(base: Rules) -> str:
    return "Classic" if base == PUBLISHED else capitalised(base.name)


def summary_words(cards: Sequence[str], base: Rules) -> str:
    named = [*cards[:2], f"{len(cards) - 2} more"] if len(cards) > 3 else cards
    return f"{listed(named) if cards else 'Rules'}, for {base_name(base)}"
