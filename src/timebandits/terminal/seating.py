"""Who sits where: from the options of `play`, or from a record."""

import math
import time
from collections.abc import Sequence
from typing import Final

from timebandits.bots.levels import read_level
from timebandits.bots.own import is_own
from timebandits.bots.own_process import needs_process
from timebandits.engine import PUBLISHED, Game, Rules
from timebandits.engine.names import plain
from timebandits.engine.record import Record
from timebandits.errors import UserError
from timebandits.match.match import Match, Options
from timebandits.match.records import as_match, as_record, tidied, with_heights
from timebandits.match.setup import Seat, Setup
from timebandits.text.names import bot_name, tidy_name
from timebandits.text.words import Voice, counted, listed

DEFAULT_LEVEL: Final = "normal"
USUAL_PLAYERS: Final = 3
KEYBOARD: Final = "keyboard"  # the one device, which holds every person's seat
OPTIONS: Final = Options(undo_whole_run=True, one_screen=True)


def new_game(
    players: int | None,
    names: Sequence[str],
    levels: Sequence[str],
    heights: Sequence[str],
    seed: int | None,
    rules: Rules,
) -> Record:
    """People take the first seats, and bots the rest."""
    people = list(names) or [""]
    if players is None:
        players = len(people) + len(levels)
        if len(people) == 1 and len(levels) <= 1:
            players = min(rules.player_counts, key=lambda count: abs(count - USUAL_PLAYERS))
    game = Game(players, seed, rules=rules)
    seats = [Seat(name, KEYBOARD) for name in tidied(people)]
    for level in _bot_levels(levels, players, len(people)):
        seats.append(Seat(bot_name(seat.name for seat in seats), bot=level))
    setup = Setup(tuple(seats), rules)
    if heights:
        setup = _measured(setup, heights)
    order = sorted(game.height_order, key=setup.heights.__getitem__)  # equals keep the game's lots
    game = Game(deck=game.deck, height_order=order, rules=rules)
    return as_record(Match.new(setup, OPTIONS, time.time(), game))


def match_of(record: Record) -> Match:
    """A user's bot keeps its seat even if it is not loaded, so that the record still names it."""
    own = tuple(each.bot for each in record.participants if each.bot and needs_process(each.bot))
    return as_match(record, KEYBOARD, OPTIONS.but(own_bots=own), time.time())


def _bot_levels(levels: Sequence[str], players: int, people: int) -> list[str]:
    seats = players - people
    if seats < 0:
        raise UserError(f"--names lists {people} people, but the game has {players} players")
    if len(levels) > seats or 1 < len(levels) < seats:
        raise UserError(
            f"--bots lists {counted(len(levels), 'level')} for {counted(seats, 'bot')}: "
            "give one level for all, or one for each"
        )
    chosen = [known_level(level) for level in levels] or [DEFAULT_LEVEL]
    return chosen if len(chosen) == seats else chosen * seats


def known_level(level: str) -> str:
    """Or the name of a user's own bot."""
    return level if is_own(level) else read_level(level).name


def _measured(setup: Setup, heights: Sequence[str]) -> Setup:
    """From a height for each seat, or from names, shortest first."""
    names = setup.names
    try:
        measured = [float(height) for height in heights]
    except ValueError:
        if any(typed[0].isdigit() and plain(typed) not in map(plain, names) for typed in heights):
            raise UserError("--heights takes plain numbers, as in 170,152, or else names") from None
        named = [names[seat_called(name, names)] for name in heights]
        if len(set(named)) < len(named):
            raise UserError("--heights names a player twice") from None
        return setup.but(shortest=tuple(named))
    if len(measured) != len(names) or not all(map(math.isfinite, measured)):
        raise UserError(f"--heights needs a number for each of {listed(names)}, or else names")
    return with_heights(setup, measured)


def seat_called(name: str, names: Sequence[str]) -> int:
    for seat, other in enumerate(names):
        if plain(other) in (plain(name), plain(tidy_name(name))):
            return seat
    raise UserError(f"nobody is called {name!r:.40}: the players are {listed(names)}")


def voice_of(record: Record, reader: int | None = None) -> Voice:
    return match_of(record).setup.voice(reader)


def what_is_special(record: Record) -> str:
    """What sets a game apart, if anything does."""
    rules, occasion = record.game.rules, record.occasion
    if occasion.day:
        return f"heist of {occasion.day}{', practice' if occasion.practice else ''}"
    return "" if rules == PUBLISHED else f"rules: {rules.name}"


def people_in(record: Record) -> list[int]:
    return [seat for seat, participant in enumerate(record.participants) if participant.bot is None]


def introduced(record: Record) -> str:
    """As in "Ada, Vega (easy bot) and Rigel (hard bot)"."""
    return listed(
        name if participant.bot is None else f"{name} ({bot_kind(participant.bot)} bot)"
        for name, participant in zip(tidied(record.names), record.participants, strict=True)
    )


def bot_kind(bot: str) -> str:
    return bot[:60] if needs_process(bot) else tidy_name(bot)
