"""Changes to a table before the deal. Each returns a new Setup."""

from collections.abc import Mapping
from random import SystemRandom

from timebandits.bots import checked_level
from timebandits.engine import Game, Rules
from timebandits.engine.rules.ruleset import PLAYER_COUNTS
from timebandits.tables.commands import Change, NewTable, Settings, Sit
from timebandits.tables.refusal import Refusal
from timebandits.tables.setup import Seat, Setup
from timebandits.text.names import bot_name, distinct_name, tidy_name
from timebandits.text.words import listed


def new_setup(wanted: NewTable, device: str, offered: Mapping[str, Rules]) -> Setup:
    rules = _offered(next(iter(offered)) if wanted.rules is None else wanted.rules, offered)
    setup = sit(Setup((), rules), Sit(wanted.name), device)
    for level in wanted.bots:
        setup = add_bot(setup, level)
    return setup


def sit(setup: Setup, wanted: Sit, device: str) -> Setup:
    if setup.held_by(device) and not wanted.another:
        raise Refusal("You already have a seat at this table.")
    return _with_another(setup, Seat(_name(wanted.name, setup.names), device))


def add_bot(setup: Setup, level: str) -> Setup:
    return _with_another(setup, Seat(bot_name(setup.names), bot=_level(level)))


def change(setup: Setup, wanted: Change, device: str) -> Setup:
    number = _seat_called(setup, wanted.name)
    seat = setup.seats[number]
    if wanted.level is not None:
        if seat.bot is None:
            raise Refusal(f"{seat.name} is not a bot.")
        setup = setup.with_seat(number, bot=_level(wanted.level))
    if wanted.new_name is not None:
        if seat.device != device:
            raise Refusal("You can change only your own name.")
        name = _name(wanted.new_name, [other for other in setup.names if other != seat.name])
        shortest = tuple(name if other == seat.name else other for other in setup.shortest)
        setup = setup.with_seat(number, name=name).but(shortest=shortest)
    return setup


def remove(setup: Setup, name: str) -> Setup:
    leaving = setup.seats[_seat_called(setup, name)]
    rest = setup.but(
        seats=tuple(seat for seat in setup.seats if seat is not leaving),
        shortest=tuple(other for other in setup.shortest if other != name),
    )
    if not rest.people:
        raise Refusal("A table needs at least one person.")
    return rest


def settle(setup: Setup, wanted: Settings, offered: Mapping[str, Rules]) -> Setup:
    if wanted.rules is not None:
        setup = setup.but(rules=_offered(wanted.rules, offered))
    if wanted.hints is not None:
        setup = setup.but(hints=wanted.hints)
    if wanted.shortest is not None:
        for name in wanted.shortest:
            _seat_called(setup, name)
        setup = setup.but(shortest=tuple(dict.fromkeys(wanted.shortest)))
    return setup


def why_no_start(setup: Setup) -> str:
    players, counts = len(setup.seats), setup.rules.player_counts
    if players < PLAYER_COUNTS[0]:
        return "Wait for a friend, or add a bot."
    return "" if players in counts else f"These rules are for {listed(counts, 'or')} players."


def deal(setup: Setup) -> Game:
    """Those whose height is not known draw lots."""
    if cause := why_no_start(setup):
        raise Refusal(cause)
    known = [_seat_called(setup, name) for name in setup.shortest]
    others = [seat for seat in range(len(setup.seats)) if seat not in known]
    SystemRandom().shuffle(others)
    return Game(height_order=known + others, rules=setup.rules)


def _with_another(setup: Setup, seat: Seat) -> Setup:
    if len(setup.seats) >= PLAYER_COUNTS[-1]:
        raise Refusal(f"This table is full: it seats {PLAYER_COUNTS[-1]}. You can still watch.")
    return setup.but(seats=(*setup.seats, seat))


def _name(typed: str, taken: list[str]) -> str:
    return distinct_name(tidy_name(typed) or "Player", taken)


def _seat_called(setup: Setup, name: str) -> int:
    if name not in setup.names:
        raise Refusal("Nobody of that name is at this table.")
    return setup.names.index(name)


def _level(level: str) -> str:
    try:
        return checked_level(level)
    except ValueError:
        raise Refusal("There is no such level of bot.") from None


def _offered(key: str, offered: Mapping[str, Rules]) -> Rules:
    if key not in offered:
        raise Refusal("Those rules are not on offer here.")
    return offered[key]
