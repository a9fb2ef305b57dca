"""What the coach is asked for, worked out by a worker while the table plays on."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final, TypeVar

from timebandits.coach import hint, warnings
from timebandits.engine import View
from timebandits.match.checks import asked
from timebandits.match.offers import named, offers
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.commands import AskHint, AskReview, AskWarnings, SumUp
from timebandits.protocol.messages import HintMessage, RefusedMessage, ReplyMessage, WarningsMessage
from timebandits.server.connection import Connection
from timebandits.server.faults import log_fault
from timebandits.server.handlers import reviewing, summing_up
from timebandits.server.limits import COACH_IS_BUSY, MOST_OWN_COACHING
from timebandits.server.room import Room

T = TypeVar("T")
UNASKED: Final = "a review that nobody is waiting for"
ForTheCoach = AskHint | AskWarnings | AskReview | SumUp
Work = Callable[[], Awaitable[ReplyMessage | None]]


def begin(room: Room, page: Connection, command: ForTheCoach) -> None:
    if isinstance(command, AskHint | AskWarnings):
        asked(room.match, page.sender, command.version)  # one that comes late takes up no place
    if len(page.jobs) >= MOST_OWN_COACHING:
        raise Refusal(COACH_IS_BUSY, Reason.LIMIT)
    match command:
        case AskHint(version):
            _start(room, page, partial(_answer_hint, room, page, version), command)
        case AskWarnings(version):
            _start(room, page, partial(_answer_warnings, room, page, version), command)
        case SumUp():
            _start(room, page, partial(summing_up.sum_up, room, page), command)
            _start(room, page, partial(summing_up.review_for_the_record, room, page), None)
        case AskReview(seat):
            for job in page.jobs:
                if job.get_name() == UNASKED:  # what it has done so far is remembered
                    job.cancel()
            _start(room, page, partial(reviewing.reviewed, room, page, seat, command), command)


def _start(room: Room, page: Connection, work: Work, command: ForTheCoach | None) -> None:
    """Work that no command waits for ends without a word."""

    async def guarded() -> None:
        reply: ReplyMessage | None
        try:
            with room.services.coaching.held(page.address):
                reply = await work()
        except Refusal as refusal:
            reply = RefusedMessage.of(refusal)
        except Exception as error:
            log_fault(error)
            reply = RefusedMessage(Reason.FAILED, "The coach could not work that out.")
        if command:
            page.reply(command.id, reply)

    job = asyncio.create_task(guarded(), name=None if command else UNASKED)
    page.jobs.append(job)
    job.add_done_callback(page.jobs.remove)


async def _answer_hint(room: Room, page: Connection, version: int) -> HintMessage:
    progress = asked(room.match, page.sender, version)
    if not room.match.setup.allows_hints:
        raise Refusal("Hints are turned off at this table.")
    offer, reason = await _weigh(room, page, version, _hint)
    words = named(progress.offers[offer], progress.question, room.match.setup.voice(page.seat))
    return HintMessage(version, offer, words, reason)


async def _answer_warnings(room: Room, page: Connection, version: int) -> WarningsMessage:
    progress = asked(room.match, page.sender, version)
    found = await _weigh(room, page, version, warnings, room.match.setup.names)
    words = [found.get(index, "") for index in range(len(progress.offers))]
    assert page.seat is not None
    return WarningsMessage(page.seat, version, words)


async def _weigh(
    room: Room, page: Connection, version: int, work: Callable[..., T], *more: object
) -> T:
    services, question = room.services, asked(room.match, page.sender, version).question
    async with services.coach_turns.of(page.address):
        with services.hints_waiting.held():
            found = await services.coaches.run(work, question, *more)
    # The question may have moved on, or a shared device changed hands.
    if asked(room.match, page.sender, version).question != question:
        raise Refusal("That question is not open.", Reason.STALE)
    return found


def _hint(view: View) -> tuple[int, str]:
    advice = hint(view)
    return offers(view).index(advice.offer), advice.reason
