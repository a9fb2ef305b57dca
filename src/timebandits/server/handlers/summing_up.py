"""What follows a game played alone: the day's result, and its review for the record."""

from functools import lru_cache

from timebandits.match.checks import finished, seated
from timebandits.match.daily import played_by_hard
from timebandits.protocol.messages import DailyMessage
from timebandits.server.connection import Connection
from timebandits.server.handlers.reviewing import reviewed
from timebandits.server.room import Room
from timebandits.server.your_record import first_try
from timebandits.text.your_record import how_hard_did, to_share


async def of_the_day(room: Room, page: Connection) -> DailyMessage | None:
    match, day = room.match, room.match.setup.day
    if not day:
        return None
    seat = seated(match, page.device)[0]
    view, practice = finished(match).view(None), match.setup.practice
    if match.setup.counts:  # a try that ended earlier may have come from another device
        first = first_try(await room.services.store.counted_games_of(page.device), day)
        practice = first is not None and first.code != room.code
    result = to_share(day, view, seat, practice, bool(match.stood_in))
    page.tell(DailyMessage(result, hard=""))
    return DailyMessage(result, await room.services.bots.run(_hard_in_words, day, seat))


async def review_for_the_record(room: Room, page: Connection) -> None:
    if room.match.setup.counts and room.match.best_moves is None and page.seats:
        await reviewed(room, page, page.seats[0])


@lru_cache(maxsize=4)
def _hard_in_words(day: str, seat: int) -> str:
    return how_hard_did(played_by_hard(day).view(None), seat)
