"""The routes under /api, apart from how a request arrives. docs/protocol.md quotes each one."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Final, NamedTuple

from timebandits.bots import LEVELS
from timebandits.engine import Rules
from timebandits.engine.record import write_record
from timebandits.journey.chapters import chapters
from timebandits.match.checks import finished
from timebandits.match.daily import daily_match
from timebandits.match.lobby import deal, new_setup
from timebandits.match.match import Match
from timebandits.match.records import as_record
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.commands import (
    NewChapter,
    NewCompanion,
    NewDaily,
    NewTable,
    OpenLink,
    read_body,
)
from timebandits.protocol.game import replay
from timebandits.protocol.journey import journey_reply
from timebandits.protocol.replies import (
    ChallengeReply,
    CodeReply,
    GamesReply,
    HelloReply,
    JourneyReply,
    LinksReply,
    ListingInfo,
    ReplayReply,
    Reply,
    RulesReply,
    YourRecordReply,
)
from timebandits.protocol.rules import rules_in_words, rules_info
from timebandits.server import passing_on
from timebandits.server.limits import Turns
from timebandits.server.room import Room
from timebandits.server.rooms import Rooms, tidy_code
from timebandits.server.storage.saved import DAMAGED
from timebandits.server.store import PRACTICE, Summary, is_day
from timebandits.server.your_journey import chapter_table, chapters_won, choose_companion
from timebandits.server.your_record import day_of, first_try, on_record, streak, your_record
from timebandits.text.buttons import REACTIONS
from timebandits.text.links import Carries

NO_SUCH_RULES: Final = "There are no such rules."
GAMES_AT_ONCE: Final = 50
CHAPTERS_TO_LEARN: Final = 2  # the tutorial alone leaves plenty for the tips to say
_DEALING: Final = Turns()  # by device, so that asking twice at once makes one first try


class Call(NamedTuple):
    device: str
    params: Mapping[str, str] = {}  # from the path and the query
    body: bytes = b""
    address: str = ""
    at_home: bool = False


class Download(NamedTuple):
    name: str
    data: bytes


class Endpoint(NamedTuple):
    method: str
    path: str
    answer: Callable[[Rooms, Call], Awaitable[Reply | Download]]


async def hello(rooms: Rooms, call: Call) -> HelloReply:
    """Sets the cookie, and says what the front page shows."""
    services, today = rooms.services, _today(rooms, call)
    counted = await services.store.counted_games_of(call.device)
    first = await _listed(rooms, call, counted)
    tried = first_try(counted, today)
    won = len(await chapters_won(services.store, call.device))
    has_learnt = won >= CHAPTERS_TO_LEARN or await services.store.has_finished_a_game(call.device)
    return HelloReply(
        games=first.games,
        more=first.more,
        newcomer=not has_learnt,
        today=tried.status if tried else "",
        streak=streak(counted, today, services.clock()),
        chapters=len(chapters()),
        chapters_won=won,
        levels=LEVELS + rooms.options.own_bots,
        rule_sets=[rules_info(rules) for rules in rooms.options.rule_sets.values()],
        address=services.address,
        host_port=services.host_port if call.at_home else None,
        host=services.host if call.at_home else None,
        reactions=REACTIONS,
    )


async def games(rooms: Rooms, call: Call) -> GamesReply:
    """This device's games, 50 at a time after `?skip=N`."""
    return await _listed(rooms, call, await rooms.services.store.counted_games_of(call.device))


async def _listed(rooms: Rooms, call: Call, counted: list[Summary]) -> GamesReply:
    skip = call.params.get("skip", "0")
    if not (skip.isdecimal() and len(skip) < 10):
        raise Refusal("skip must be a whole number.", Reason.MALFORMED)
    found = await rooms.services.store.games_of(call.device, int(skip), GAMES_AT_ONCE + 1)
    firsts = {game.code for game in on_record(counted)}
    listed = [_listing(game, call.device, firsts) for game in found[:GAMES_AT_ONCE]]
    return GamesReply(listed, more=len(found) > GAMES_AT_ONCE)


async def remove_game(rooms: Rooms, call: Call) -> CodeReply:
    """Takes a game off this device's list. It is deleted once it is on nobody's."""
    code = tidy_code(call.params["code"])
    tried = await _todays(rooms, call)
    if tried and tried.code == code:
        raise Refusal("The first try at today's heist counts, so it stays until tomorrow.")
    if await rooms.services.store.set_listed(code, call.device, False):
        await rooms.delete([code])
    return CodeReply(code)


async def create(rooms: Rooms, call: Call, own_rules: Rules | None = None) -> CodeReply:
    """Makes a table. Send NewTable.

    `own_rules` come from the host's owner, and never from a request.
    """
    wanted = read_body(NewTable, call.body)
    setup = new_setup(rooms.options, wanted.rules, wanted.name, call.device, wanted.bots)
    setup = setup.but(rules=own_rules or setup.rules)
    game = deal(setup, rooms.options.dealer) if wanted.start else None
    match = Match.new(setup, rooms.options, rooms.services.clock(), game)
    return CodeReply(await rooms.create(match, call.device, call.address))


async def daily(rooms: Rooms, call: Call) -> CodeReply:
    """The first try at today's heist, made if need be. Send NewDaily."""
    wanted, services = read_body(NewDaily, call.body), rooms.services
    async with _DEALING.of(call.device):
        tried = await _todays(rooms, call)
        done_with = tried and tried.status == "over" and wanted.again
        if tried and tried.code in services.store.codes and not done_with:
            return CodeReply(tried.code)
        day, now = _today(rooms, call), services.clock()
        match = daily_match(day, wanted.name, call.device, bool(tried), rooms.options, now)
        try:
            return CodeReply(await rooms.create(match, call.device, call.address))
        except Refusal as refusal:
            if refusal.reason is Reason.STALE and (tried := await _todays(rooms, call)):
                return CodeReply(tried.code)  # another of the site's tabs got there first
            raise


async def journey(rooms: Rooms, call: Call) -> JourneyReply:
    """The chapters, and how far this device has come."""
    return journey_reply(await chapters_won(rooms.services.store, call.device))


async def play_chapter(rooms: Rooms, call: Call) -> CodeReply:
    """The table for a chapter. Send NewChapter."""
    wanted = read_body(NewChapter, call.body)
    async with _DEALING.of(call.device):
        return CodeReply(await chapter_table(rooms, wanted, call.device, call.address))


async def companion(rooms: Rooms, call: Call) -> JourneyReply:
    """Chooses a won chapter's reward. Send NewCompanion."""
    await choose_companion(rooms, read_body(NewCompanion, call.body), call.device, call.address)
    return await journey(rooms, call)


async def record_so_far(rooms: Rooms, call: Call) -> YourRecordReply:
    """What this device's games alone add up to."""
    store, usual = rooms.services.store, next(iter(rooms.options.rule_sets.values())).name
    counted = await store.counted_games_of(call.device)
    return your_record(counted, _today(rooms, call), rooms.services.clock(), usual, store.codes)


async def look_up(rooms: Rooms, call: Call) -> CodeReply:
    """The table to open, which after rematches is the latest.

    A day's heist stands alone.
    """
    room = await room_of(rooms, call)
    return CodeReply((room if room.match.setup.day else await rooms.current(room)).code)


async def replay_of(rooms: Rooms, call: Call) -> ReplayReply:
    """A finished game's frames: one for the deal, and one after each event."""
    return replay((await room_of(rooms, call)).match, call.device)


async def record_of(rooms: Rooms, call: Call) -> Download:
    """A finished game's record."""
    room = await room_of(rooms, call)
    finished(room.match)
    data = write_record(as_record(room.match))
    return Download(f"time-bandits-{room.code}.json", data)


async def links_of(rooms: Rooms, call: Call) -> LinksReply:
    """A finished game's links."""
    match = (await room_of(rooms, call)).match
    return passing_on.links_of(match, call.device, _today(rooms, call))


async def challenge_in(rooms: Rooms, call: Call) -> ChallengeReply:
    """The terms of the challenge in `?link=`."""
    return passing_on.terms_of(call.params.get("link", ""), _today(rooms, call))


async def take_challenge(rooms: Rooms, call: Call) -> CodeReply:
    """This device's table for a challenge, made if need be. Send OpenLink."""
    return await _open_link(Carries.CHALLENGE, rooms, call)


async def open_replay(rooms: Rooms, call: Call) -> CodeReply:
    """A finished table for a replay, at which nobody has a seat. Send OpenLink."""
    return await _open_link(Carries.REPLAY, rooms, call)


async def _open_link(carries: Carries, rooms: Rooms, call: Call) -> CodeReply:
    wanted, today = read_body(OpenLink, call.body), _today(rooms, call)
    async with _DEALING.of(call.device):
        code = await passing_on.link_table(rooms, carries, wanted, today, call.device, call.address)
    return CodeReply(code)


async def rules_of(rooms: Rooms, call: Call) -> RulesReply:
    """Card text and the rulebook. The answer for a key never changes."""
    if (rules := rooms.known_rules.get(call.params["key"])) is None:
        raise Refusal(NO_SUCH_RULES, Reason.NO_TABLE)
    return rules_in_words(rules)


async def room_of(rooms: Rooms, call: Call) -> Room:
    return await rooms.find(call.params["code"], call.device, call.address)


def _today(rooms: Rooms, call: Call) -> str:
    own = call.params.get("today")
    if own is not None and not is_day(own):
        raise Refusal("today must be a date, such as 2027-01-31.", Reason.MALFORMED)
    return day_of(rooms.services.clock(), own)


async def _todays(rooms: Rooms, call: Call) -> Summary | None:
    return first_try(await rooms.services.store.counted_games_of(call.device), _today(rooms, call))


def _listing(game: Summary, device: str, firsts: set[str]) -> ListingInfo:
    mine = tuple(number for number, seat in enumerate(game.seats) if seat.device == device)
    damaged = game.status == "damaged"
    overtaken = mine and game.level and game.code not in firsts
    result = game.seats[mine[0]].result if len(mine) == 1 else game.result
    return ListingInfo(
        code=game.code,
        phase=game.status,
        names=[seat.name for seat in game.seats if seat.name],
        mine=mine,
        your_move=game.waiting in mine and not damaged,
        result=DAMAGED if damaged else result,
        updated=int(game.active),
        scores=game.scores,
        cards_left=game.cards_left,
        rules=game.rules,
        day=game.day,
        mark=PRACTICE if overtaken else game.mark,
    )


ENDPOINTS: Final = [
    Endpoint("POST", "/api/hello", hello),
    Endpoint("GET", "/api/games", games),
    Endpoint("DELETE", "/api/games/{code}", remove_game),
    Endpoint("POST", "/api/tables", create),
    Endpoint("POST", "/api/daily", daily),
    Endpoint("GET", "/api/journey", journey),
    Endpoint("POST", "/api/journey", play_chapter),
    Endpoint("POST", "/api/journey/companion", companion),
    Endpoint("GET", "/api/your-record", record_so_far),
    Endpoint("GET", "/api/tables/{code}", look_up),
    Endpoint("GET", "/api/tables/{code}/replay", replay_of),
    Endpoint("GET", "/api/tables/{code}/record", record_of),
    Endpoint("GET", "/api/tables/{code}/links", links_of),
    Endpoint("GET", "/api/challenge", challenge_in),
    Endpoint("POST", "/api/challenge", take_challenge),
    Endpoint("POST", "/api/replay", open_replay),
    Endpoint("GET", "/api/rules/{key}", rules_of),
]
