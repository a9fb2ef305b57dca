"""What a device needs before it sits down: its games, and the words of the rules."""

from typing import Final

from msgspec import Struct

from timebandits.bots import LEVELS
from timebandits.engine import Rules
from timebandits.tables.hall import Hall
from timebandits.tables.messages import RuleSet
from timebandits.tables.refusal import Refusal
from timebandits.tables.store import Store
from timebandits.tables.table import phase_of
from timebandits.tables.telling import rule_set
from timebandits.text import cards
from timebandits.text.prompts import when_played
from timebandits.text.result import standing, tie_breaks, tie_breaks_that_count
from timebandits.text.rulebook import gist, rulebook
from timebandits.text.words import Voice

GAMES_LISTED: Final = 50


class Listing(Struct):
    code: str
    phase: str
    names: list[str] = []
    mine: tuple[int, ...] = ()
    your_move: bool = False
    result: str = ""
    updated: int = 0


class Hello(Struct):
    newcomer: bool
    games: list[Listing]
    levels: tuple[str, ...]
    rule_sets: list[RuleSet]
    address: str | None
    wifi_switch: str | None


async def hello(hall: Hall, device: str, is_host: bool) -> Hello:
    venue = hall.venue
    codes = await venue.store.codes_of(device, GAMES_LISTED)
    games = [await _listing(venue.store, code, device) for code in codes]
    return Hello(
        newcomer=all(game.phase != "over" for game in games),
        games=games,
        levels=LEVELS,
        rule_sets=[rule_set(rules) for rules in hall.offered.values()],
        address=venue.address,
        wifi_switch=venue.wifi_switch if is_host else None,
    )


def rules_in_words(rules: Rules) -> dict[str, object]:
    return {
        "name": rules.name,
        "gist": gist(rules),
        "heist": cards.HEIST,
        "heist_kinds": cards.HEIST_KINDS,
        "nowhere": cards.TIME_OF_LEGENDS,
        "tie_breaks": tie_breaks(rules),
        "tie_break_keys": tie_breaks_that_count(rules),
        "cards": {
            card.name: {
                "kind": card.kind,
                "effect": cards.effect(card, rules),
                "remedy": cards.remedy(card),
                "when": when_played(card.kind),
            }
            for card in rules.cards
        },
        "rulebook": [section._asdict() for section in rulebook(rules)],
    }


async def _listing(store: Store, code: str, device: str) -> Listing:
    try:
        setup, play, updated = await store.load(code)
    except Refusal as refusal:
        return Listing(code, "damaged", result=refusal.text)
    mine = setup.held_by(device)
    listing = Listing(code, phase_of(play), setup.names, mine, updated=updated)
    if play and play.game.is_over:
        voice = Voice(setup.names, mine[0] if len(mine) == 1 else None)
        listing.result = standing(play.game.view(None), voice)
    elif play:
        listing.your_move = play.game.to_move in mine
    return listing
