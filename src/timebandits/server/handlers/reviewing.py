"""Reviews: one at a time, in small steps, and kept for as long as their table is open."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Final

from timebandits.coach.reviews import Decision, Graph, Review, Step, review_in_steps
from timebandits.engine import Game
from timebandits.match.checks import finished
from timebandits.match.refusal import Refusal
from timebandits.protocol.commands import AskReview
from timebandits.protocol.messages import (
    BestDecisionInfo,
    ChancesMessage,
    ProgressMessage,
    ReviewMessage,
    SlipInfo,
)
from timebandits.server.connection import Connection
from timebandits.server.room import Room
from timebandits.server.services import Services, Workers
from timebandits.text.looking_back import whole_points
from timebandits.text.words import Voice

_STEP_SECONDS: Final = 0.25  # a review whose page has closed stops within one step
_in_hand: Iterator[Step] = iter(())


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
                await workers.run(_begin, game, seat, match.stood_in, voice)
                while not (step := await workers.run(_go_on)).review:
                    if step.graph and wanted and wanted.graph_first:
                        page.tell(ChancesMessage(_rounded(step.graph)))
                    if wanted and wanted.progress:
                        page.tell(ProgressMessage(seat, round(step.done, 2)))
                room.reviews[key] = _message(step.review, seat, game.winner == seat)
    found = room.reviews[key]
    if match.setup.counts and match.setup.seats[seat].bot is None:
        await asyncio.shield(_put_on_record(room, found))  # a commit outlasts its page
    return found


async def _put_on_record(room: Room, found: ReviewMessage) -> None:
    async with room.lock:
        if room.match.best_moves is None:
            reviewed = room.match.but(
                luck_and_play=(found.luck, found.play),
                best_moves=(found.best_moves, found.decisions),
            )
            with suppress(Refusal):  # a full disk is no reason to hold the review back
                await room.commit(reviewed, [])


@asynccontextmanager
async def _in_turn(services: Services, address: str) -> AsyncIterator[Workers]:
    with services.reviews_waiting.held():
        async with services.review_turns.of(address), services.reviewing:
            yield services.reviewers or services.coaches


def _begin(game: Game, seat: int, stood_in: frozenset[int], voice: Voice) -> None:
    """This and `_go_on` run in the reviewers' one process, which has one review in hand."""
    global _in_hand
    _in_hand = review_in_steps(game, seat, stood_in, voice)


def _go_on() -> Step:
    pause_at = time.monotonic() + _STEP_SECONDS
    return next(
        step for step in _in_hand if step.graph or step.review or time.monotonic() >= pause_at
    )


def _rounded(graph: Graph) -> list[list[float]]:
    return [[round(chance, 3) for chance in point] for point in graph]


def _message(found: Review, seat: int, won: bool) -> ReviewMessage:
    slips = [
        SlipInfo(*_told(slip), better=slip.better, cost=round(slip.cost, 4)) for slip in found.slips
    ]
    best = None
    if good := found.best:
        best = BestDecisionInfo(*_told(good), next_best=good.next_best, gain=round(good.gain, 4))
    start, play, luck = (part / 100 for part in whole_points(won, found.start, found.play))
    graph, counts = _rounded(found.chances), (found.decisions, found.best_moves)
    return ReviewMessage(seat, graph, slips, best, *counts, start, play, luck, found.summary)


def _told(decision: Decision) -> tuple[int, int, str, list[str], str, str]:
    hand = [card.name for card in decision.hand]
    return decision.index, decision.turn, decision.question, hand, decision.played, decision.reason
