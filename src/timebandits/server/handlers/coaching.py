"""Hints and reviews, worked out by a worker while the table plays on."""

import asyncio

from timebandits.engine import Game, View
from timebandits.match.checks import asked, finished
from timebandits.match.offers import offers
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.commands import AskHint, AskReview
from timebandits.protocol.messages import HintMessage, ReviewMessage, SlipInfo
from timebandits.server.connection import Connection
from timebandits.server.faults import log_fault
from timebandits.server.limits import MOST_COACHING, MOST_OWN_COACHING
from timebandits.server.room import Room


def begin(room: Room, page: Connection, command: AskHint | AskReview) -> None:
    if len(page.jobs) >= MOST_OWN_COACHING or room.services.coaches.jobs >= MOST_COACHING:
        raise Refusal("The coach is busy. Ask again in a moment.", Reason.LIMIT)
    job = asyncio.create_task(_answer(room, page, command))
    page.jobs.append(job)
    job.add_done_callback(page.jobs.remove)


async def _answer(room: Room, page: Connection, command: AskHint | AskReview) -> None:
    workers = room.services.coaches
    try:
        if isinstance(command, AskReview):
            room.match.setup.seat(command.seat)
            page.tell(await workers.run(_review, finished(room.match), command.seat))
            return
        progress = asked(room.match, page.sender, command.version)
        if not room.match.setup.allows_hints:
            raise Refusal("Hints are turned off at this table.")
        offer, reason = await workers.run(_hint, progress.question)
        asked(room.match, page.sender, command.version)  # a shared device may have changed hands
        page.tell(HintMessage(command.version, offer, progress.offers[offer].label, reason))
    except Refusal as refusal:
        page.refuse(refusal)
    except Exception as error:
        log_fault(error)
        page.refuse(Refusal("The coach could not work that out.", Reason.FAILED))


def _hint(view: View) -> tuple[int, str]:
    from timebandits.coach import hint  # here, so that only a worker loads NumPy

    advice = hint(view)
    return offers(view).index(advice.offer), advice.reason


def _review(game: Game, seat: int) -> ReviewMessage:
    from timebandits.coach import review

    found = review(game, seat)
    chances = [[round(float(chance), 3) for chance in each] for each in found.chances]
    slips = [
        SlipInfo(slip.index, slip.played, slip.better, float(slip.cost), slip.reason)
        for slip in found.slips
    ]
    return ReviewMessage(seat, chances, slips)
