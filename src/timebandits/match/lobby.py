"""Changes to a match before the deal, and the deal itself."""

import math
from collections.abc import Iterable, Mapping
from random import Random

from timebandits.bots import checked_level
from timebandits.engine import Game, Rules
from timebandits.engine.rules.ruleset import PLAYER_COUNTS
from timebandits.match.checks import seated
from timebandits.match.commands import AddBot, ChangeSeat, ChangeTable, InLobby, Remove, Sit, Start
from timebandits.match.match import Match, Options, Outcome
from timebandits.match.refusal import Reason, Refusal
from timebandits.match.setup import Seat, SeatLost, Setup
from timebandits.text.names import bot_name, seat_name
from timebandits.text.words import listed


def new_setup(
    options: Options, rules: str | None, name: str, device: str, bots: Iterable[str]
) -> Setup:
    key = next(iter(options.rule_sets)) if rules is None else rules
    setup = _sit(Setup((), _offered(key, options.rule_sets)), Sit(name), device)
    for level in bots:
        setup = _add_bot(setup, _level(level, options))
    return setup


def arrange(match: Match, command: InLobby, now: float, device: str) -> Outcome:
    setup = match.setup
    losses: list[SeatLost] = []
    if match.progress:
        reason = Reason.STALE if isinstance(command, Start) else Reason.NOT_ALLOWED
        raise Refusal("The game has begun.", reason)
    if not isinstance(command, Sit):
        seated(match, device)
    match command:
        case Sit():
            setup = _sit(setup, command, device)
        case AddBot(level):
            setup = _add_bot(setup, _level(level, match.options))
        case ChangeSeat():
            setup = _change_seat(setup, command, device, match.options)
        case Remove(name):
            leaver = setup.seats[_seat_called(setup, name)].device
            if leaver and leaver != device:
                by = setup.names[setup.held_by(device)[0]]
                loss = SeatLost(leaver, f"{by} removed {name} from the table. You can still watch.")
                setup, losses = setup.with_loss(loss), [loss]
            setup = without_seat(setup, name)
        case ChangeTable():
            setup = _change_table(setup, command, match.options.rule_sets)
        case Start():
            return Match.new(setup, match.options, now, deal(setup, match.options.dealer)), []
    return (match if setup is match.setup else match.but(setup=setup, active=now)), losses


def why_no_start(setup: Setup) -> str:
    players, counts = len(setup.seats), setup.rules.player_counts
    if players < PLAYER_COUNTS[0]:
        return "A game needs two: add a bot, or another player."
    return "" if players in counts else f"These rules are for {listed(counts, 'or')} players."


def deal(setup: Setup, dealer: Random) -> Game:
    """Those whose height is equal, or not known, draw lots, unless the last game's pass round."""
    if cause := why_no_start(setup):
        raise Refusal(cause)
    order = list(range(len(setup.seats)))
    deck = [card.name for card in setup.rules.deck]
    dealer.shuffle(order)
    dealer.shuffle(deck)
    lots = [math.inf if seat.lot is None else seat.lot for seat in setup.seats]
    order.sort(key=lambda seat: (setup.heights[seat], lots[seat]))
    return Game(deck=deck, height_order=order, rules=setup.rules)


def _sit(setup: Setup, wanted: Sit, device: str) -> Setup:
    if setup.held_by(device) and not wanted.another:
        raise Refusal("You already have a seat at this table.")
    seat = Seat(seat_name(wanted.name, setup.names), device)
    return _with_another(setup.without_losses_of(device), seat)


def _add_bot(setup: Setup, level: str) -> Setup:
    return _with_another(setup, Seat(bot_name(setup.names), bot=level))


def _change_seat(setup: Setup, wanted: ChangeSeat, device: str, options: Options) -> Setup:
    number = _seat_called(setup, wanted.name)
    seat = setup.seats[number]
    if wanted.level is not None:
        if seat.bot is None:
            raise Refusal(f"{seat.name} is not a bot.")
        setup = setup.with_seat(number, bot=_level(wanted.level, options))
    if wanted.new_name is not None:
        if seat.device != device:
            raise Refusal("You can change only your own name.")
        name = seat_name(wanted.new_name, [other for other in setup.names if other != seat.name])
        shortest = tuple(name if other == seat.name else other for other in setup.shortest)
        setup = setup.with_seat(number, name=name).but(shortest=shortest)
    return setup


def without_seat(setup: Setup, name: str) -> Setup:
    leaving = setup.seats[_seat_called(setup, name)]
    rest = setup.but(
        seats=tuple(seat for seat in setup.seats if seat is not leaving),
        shortest=tuple(other for other in setup.shortest if other != name),
    )
    if not rest.people:
        raise Refusal("A table needs at least one person.")
    return rest


def _change_table(setup: Setup, wanted: ChangeTable, offered: Mapping[str, Rules]) -> Setup:
    if wanted.rules is not None:
        setup = setup.but(rules=_offered(wanted.rules, offered))
    if wanted.hints is not None:
        setup = setup.but(hints=wanted.hints)
    if wanted.shortest is not None:
        for name in wanted.shortest:
            _seat_called(setup, name)
        setup = setup.but(shortest=tuple(dict.fromkeys(wanted.shortest)), tied=())
    return setup


def _with_another(setup: Setup, seat: Seat) -> Setup:
    if len(setup.seats) >= PLAYER_COUNTS[-1]:
        raise Refusal(f"This table is full: it seats {PLAYER_COUNTS[-1]}. You can still watch.")
    return setup.with_seats([*setup.seats, seat])


def _seat_called(setup: Setup, name: str) -> int:
    if name not in setup.names:
        raise Refusal("Nobody of that name is at this table.")
    return setup.names.index(name)


def _level(level: str, options: Options) -> str:
    if level in options.own_bots:
        return level
    try:
        return checked_level(level)
    except ValueError:
        raise Refusal("There is no such level of bot.") from None


def _offered(key: str, offered: Mapping[str, Rules]) -> Rules:
    if key not in offered:
        raise Refusal("Those rules are not on offer here.")
    return offered[key]
