"""Hints and reviews, worked out in another process."""

from timebandits.engine import Game, View
from timebandits.match.offers import offers
from timebandits.tables import commands as do
from timebandits.tables import messages
from timebandits.tables.checks import asked, finished
from timebandits.tables.limits import MOST_COACHING, MOST_OWN_COACHING
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.table import Table
from timebandits.tables.watcher import Watcher


async def coach(table: Table, watcher: Watcher, command: do.OfCoach) -> None:
    workers = table.venue.coaches
    if watcher.coach_jobs >= MOST_OWN_COACHING or workers.jobs >= MOST_COACHING:
        raise Refusal("The coach is busy. Ask again in a moment.", Reason.LIMIT)
    watcher.coach_jobs += 1
    try:
        if isinstance(command, do.Review):
            table.setup.seat(command.seat)
            watcher.tell(await workers.run(_review, finished(table), command.seat))
            return
        play = asked(table, watcher, command.version)
        if not table.setup.allows_hints:
            raise Refusal("Hints are turned off at this table.")
        offer, reason = await workers.run(_hint, play.question)
        asked(table, watcher, command.version)  # a shared device may have changed hands
        watcher.tell(messages.Hint(command.version, offer, play.offers[offer].label, reason))
    finally:
        watcher.coach_jobs -= 1


def _hint(view: View) -> tuple[int, str]:
    from timebandits.coach import hint  # here, so that only a worker loads NumPy

    advice = hint(view)
    return offers(view).index(advice.offer), advice.reason


def _review(game: Game, seat: int) -> messages.Review:
    from timebandits.coach import review

    found = review(game, seat)
    chances = [[round(float(chance), 3) for chance in each] for each in found.chances]
    slips = [
        messages.Slip(slip.index, slip.played, slip.better, float(slip.cost), slip.reason)
        for slip in found.slips
    ]
    return messages.Review(seat, chances, slips)
