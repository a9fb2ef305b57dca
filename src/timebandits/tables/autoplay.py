"""The answers that the server gives: for bots, for passes set ahead, and for a lone player who
has no choice. When each is shown depends on public facts alone."""

import asyncio
from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING, Final

from timebandits.bots import POLICIES
from timebandits.engine import Event, Game, Move
from timebandits.tables.play import Play
from timebandits.tables.refusal import Reason, Refusal, log_fault
from timebandits.tables.thinking import THINKING_SECONDS, quick_run, searched_run

if TYPE_CHECKING:
    from timebandits.tables.table import Table

STAND_IN: Final = "normal"
PASS_AHEAD: Final = "pass ahead"
NO_CHOICE: Final = "no choice"

# Seconds.
BEAT: Final = 0.35
PER_CARD: Final = 0.45  # to follow each card that was just played
LONGEST_PAUSE: Final = 1.7
TIME_TO_UNDO: Final = 1.2
RETRY_AFTER: Final = 3.0
LEAST_THINKING: Final = 0.02


def pause_after(history: Sequence[Event], by_person: bool) -> float:
    """Long enough to follow the last seat's run of moves, which everyone has just been shown."""
    cards = 0
    for event in reversed(history):
        if event.seat != history[-1].seat or (event is not history[-1] and event.luck):
            break
        cards += not event.move.is_pass
    could_undo = by_person and not (history[-1].luck or history[-1].drew)
    return TIME_TO_UNDO if could_undo else min(BEAT + PER_CARD * cards, LONGEST_PAUSE)


class Autoplay:
    __slots__ = ("_planned", "_table", "_task")

    def __init__(self, table: "Table") -> None:
        self._table = table
        self._planned: tuple[Game, str] | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def answering(self) -> bool:
        """Whether the open question is the server's to answer."""
        return self._planned is not None

    def plan(self) -> None:
        """Call after any change. With nobody watching, a game waits."""
        play = self._table.play
        how = self._how(play) if play and self._table.watchers else None
        wanted = (play.game, how) if play and how else None
        if wanted == self._planned:
            return
        if self._task:
            self._task.cancel()
        self._planned = wanted
        self._task = asyncio.create_task(self._answer(play, how)) if play and how else None

    def _how(self, play: Play) -> str | None:
        """A bot's level, PASS_AHEAD, NO_CHOICE, or None if a person must answer."""
        table, game = self._table, play.game
        number = game.to_move
        if number is None:
            return None
        seat = table.setup.seats[number]
        if seat.bot or seat.covered:
            return seat.bot or STAND_IN
        if game.question in table.passing_ahead.get(number, ()):
            return PASS_AHEAD
        return NO_CHOICE if table.alone and play.has_no_choice else None

    async def _answer(self, play: Play, how: str) -> None:
        table, history = self._table, play.public.history
        by_person = bool(history) and table.setup.seats[history[-1].seat].bot is None
        pause = pause_after(history, by_person) if history else LONGEST_PAUSE
        due = monotonic() + pause * table.venue.pace
        while True:
            try:
                moves = await self._choose(play, how)
                await asyncio.sleep(due - monotonic())
                # A change of plan must not come between a commit and the table's taking it up.
                return await asyncio.shield(self._make(play, how, moves))
            except Refusal as refusal:
                trouble = refusal
            except Exception as error:
                log_fault(error)
                trouble = Refusal("A bot could not choose its move.", Reason.FAILED)
            for watcher in table.watchers:
                watcher.refuse(trouble)
            await asyncio.sleep(RETRY_AFTER)

    async def _choose(self, play: Play, how: str) -> list[Move]:
        if how in (PASS_AHEAD, NO_CHOICE):
            return list(play.offers[-1].moves)
        if how in POLICIES:
            return quick_run(how, play.game)
        # Even a forced move queues for a worker, and takes all of its time.
        venue = self._table.venue
        seconds = THINKING_SECONDS if venue.pace else LEAST_THINKING
        moves, left_over = await venue.bots.run(searched_run, how, play.question, seconds)
        await asyncio.sleep(left_over)
        return moves

    async def _make(self, play: Play, how: str, moves: list[Move]) -> None:
        table, game = self._table, play.game
        async with table.lock:
            if self._planned != (game, how):
                return
            await table.save(play=play.after(moves))
