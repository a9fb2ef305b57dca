"""Reviews: one at a time, in small steps, and kept for as long as their table is open."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final

from timebandits.coach import Decision, chances, prepare, review
from timebandits.coach.verdicts import Verdict, remember, verdicts
from timebandits.engine import Game
from timebandits.match.checks import finished
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.commands import AskReview
from timebandits.protocol.messages import (
    BestDecisionInfo,
    ChancesMessage,
    ReviewMessage,
    SlipInfo,
)
from timebandits.server.connection import Connection
from timebandits.server.limits import MOST_REVIEWS
from timebandits.server.room import Room
from timebandits.server.services import Services, Workers
from timebandits.text.looking_back import whole_points
from timebandits.text.words import Voice

_STEP: Final = 12  # moves: a review whose page has closed stops within one step
_STEPS_ALONE: Final = 3  # more are worth a helper, which may have to start first


async def reviewed(
    room: Room, page: Connection, seat: int, wanted: AskReview | None = None
) -> ReviewMessage:
    """Without `wanted`, nobody is waiting for it."""
    match = room.match
    match.setup.seat(seat)
    game = finished(match)
    voice = match.setup.voice(seat if page.seats == (seat,) else None)
    key = (seat, voice.you)
    if key not in room.reviews:
        async with _in_turn(room.services, page.address) as workers:
            if key not in room.reviews:  # another page may have been ahead in the queue
                if wanted and wanted.graph_first:
                    page.tell(ChancesMessage(await workers.run(_chances, game)))
                helper = room.services.review_helper if wanted else None
                await _judge(workers, helper, game, seat, room.reviewed_ahead[seat])
                room.reviews[key] = await workers.run(_review, game, seat, match.stood_in, voice)
    found = room.reviews[key]
    if match.setup.counts and match.setup.seats[seat].bot is None:
        await asyncio.shield(_put_on_record(room, found))  # a commit outlasts its page
    return found


async def _judge(
    workers: Workers, helper: Workers | None, game: Game, seat: int, done: int
) -> None:
    """Leaves `workers` knowing the seat's verdicts. A helper begins at the other end."""
    steps = deque(range(done, len(game.history), _STEP))

    async def lead() -> None:
        while steps:
            start = steps.popleft()
            await workers.run(prepare, game, seat, start, start + _STEP)

    async def assist(helper: Workers) -> None:
        with suppress(Refusal):  # what it leaves undone, the review itself will do
            judged = []
            while steps:
                judged += await helper.run(_verdicts, game, seat, steps.pop())
            await workers.run(remember, judged)

    if helper and not helper.jobs and len(steps) > _STEPS_ALONE:
        await asyncio.gather(lead(), assist(helper))
    else:
        await lead()


async def _put_on_record(room: Room, found: ReviewMessage) -> None:
    async with room.lock:
        if room.match.luck_and_play is None:
            with suppress(Refusal):  # a full disk is no reason to hold the review back
                await room.commit(room.match.but(luck_and_play=(found.luck, found.play)), [])


async def work_ahead(room: Room, seat: int) -> None:
    """Go through the moves so far, one at a time, so that a hint waits for one at most."""
    workers = room.services.reviewers or room.services.coaches
    while (progress := room.match.progress) and room.match.to_move is not None:
        start = room.reviewed_ahead[seat]
        # While the seat is asked, its latest moves may be half of a decision.
        unfinished = seat if room.match.to_move == seat else None
        if all(event.seat == unfinished for event in progress.game.history[start:]):
            return
        room.reviewed_ahead[seat] = start + 1
        await workers.run(prepare, progress.game, seat, start, start + 1)


@asynccontextmanager
async def _in_turn(services: Services, address: str) -> AsyncIterator[Workers]:
    if services.reviews_waiting >= MOST_REVIEWS:
        raise Refusal("The coach has many games to review. Ask again soon.", Reason.LIMIT)
    services.reviews_waiting += 1
    try:
        async with services.review_turns.of(address), services.reviewing:
            yield services.reviewers or services.coaches
    finally:
        services.reviews_waiting -= 1


def _verdicts(game: Game, seat: int, start: int) -> list[Verdict]:
    return list(verdicts(game, seat, (), start, start + _STEP))


def _chances(game: Game) -> list[list[float]]:
    return [[round(chance, 3) for chance in point] for point in chances(game)]


def _review(game: Game, seat: int, stood_in: frozenset[int], voice: Voice) -> ReviewMessage:
    found = review(game, seat, stood_in=stood_in, voice=voice)
    slips = [
        SlipInfo(*_told(slip), better=slip.better, cost=round(slip.cost, 4)) for slip in found.slips
    ]
    best = None
    if good := found.best:
        best = BestDecisionInfo(*_told(good), next_best=good.next_best, gain=round(good.gain, 4))
    start, play, luck = (
        part / 100 for part in whole_points(game.winner == seat, found.start, found.play)
    )
    return ReviewMessage(seat, _chances(game), slips, best, start, play, luck, found.summary)


def _told(decision: Decision) -> tuple[int, int, str, list[str], str, str]:
    hand = [card.name for card in decision.hand]
    return decision.index, decision.turn, decision.question, hand, decision.played, decision.reason
