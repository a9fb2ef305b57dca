"""Who sits where: from the options of `play`, or from a record."""

import math
from collections.abc import Sequence
from typing import Final

from timebandits.bots import checked_level
from timebandits.bots.own import is_own
from timebandits.engine import PUBLISHED, Game, Rules
from timebandits.engine.names import plain
from timebandits.engine.record import Occasion, Participant, Record
from timebandits.errors import UserError
from timebandits.match.records import height_ranks
from timebandits.text.names import bot_name, distinct_name, tidy_name
from timebandits.text.words import Voice, counted, listed

DEFAULT_NAME: Final = "Player"
DEFAULT_LEVEL: Final = "normal"
USUAL_PLAYERS: Final = 3


def new_game(
    players: int | None,
    names: Sequence[str],
    levels: Sequence[str],
    heights: Sequence[str],
    seed: int | None,
    rules: Rules,
) -> Record:
    """People take the first seats, and bots the rest."""
    people = list(names) or [DEFAULT_NAME]
    if players is None:
        players = len(people) + len(levels)
        if len(people) == 1 and len(levels) <= 1:
            players = min(rules.player_counts, key=lambda count: abs(count - USUAL_PLAYERS))
    game = Game(players, seed, rules=rules)
    participants = [Participant(name) for name in _tidied(people)]
    for level in _bot_levels(levels, players, len(people)):
        participants.append(
            Participant(bot_name(participant.name for participant in participants), level)
        )
    ranks = _ranks(heights, [participant.name for participant in participants]) if heights else ()
    return _by_height(game, tuple(participants), ranks)


def dealt_again(record: Record) -> Record:
    """The same seats, rules and heights, with a fresh shuffle."""
    game = Game(record.game.players, rules=record.game.rules)
    return _by_height(game, record.participants, record.occasion.heights)


def _by_height(game: Game, participants: tuple[Participant, ...], ranks: tuple[int, ...]) -> Record:
    """The lots that the game has drawn settle the order of equals."""
    if ranks:
        order = sorted(game.height_order, key=ranks.__getitem__)
        game = Game(deck=game.deck, height_order=order, rules=game.rules)
    return Record(game, participants, Occasion(heights=ranks))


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
    if is_own(level):
        return level
    try:
        return checked_level(level)
    except ValueError as error:
        raise UserError(str(error)) from None


def _ranks(heights: Sequence[str], names: list[str]) -> tuple[int, ...]:
    """From a height for each seat, or from names, shortest first."""
    try:
        measured = [float(height) for height in heights]
    except ValueError:
        if any(typed[0].isdigit() and plain(typed) not in map(plain, names) for typed in heights):
            raise UserError("--heights takes plain numbers, as in 170,152, or else names") from None
        named = [names[seat_called(name, names)] for name in heights]
        if len(set(named)) < len(named):
            raise UserError("--heights names a player twice") from None
        return height_ranks(named, names)
    if len(measured) != len(names) or not all(map(math.isfinite, measured)):
        raise UserError(f"--heights needs a number for each of {listed(names)}, or else names")
    return tuple(map(sorted(measured).index, measured))


def seat_called(name: str, names: Sequence[str]) -> int:
    for seat, other in enumerate(names):
        if plain(other) in (plain(name), plain(tidy_name(name))):
            return seat
    raise UserError(f"nobody is called {name!r:.40}: the players are {listed(names)}")


def shown_names(record: Record) -> list[str]:
    """A record may come from anywhere, so its names are tidied like typed ones."""
    return _tidied(record.names)


def voice_of(record: Record, reader: int | None = None) -> Voice:
    ranks = record.occasion.heights or (0,) * record.game.players
    by_lot = [seat for seat, rank in enumerate(ranks) if ranks.count(rank) > 1]
    return Voice(shown_names(record), reader, by_lot)


def special(record: Record) -> str:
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
        for name, participant in zip(shown_names(record), record.participants, strict=True)
    )


def bot_kind(bot: str) -> str:
    return bot[:60] if is_own(bot) else tidy_name(bot)


def _tidied(typed: Sequence[str]) -> list[str]:
    names: list[str] = []
    for name in typed:
        names.append(distinct_name(tidy_name(name) or DEFAULT_NAME, names))
    return names
