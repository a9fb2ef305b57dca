"""A table in memory. All that it holds is on disk already, so anything here may be shown."""

import asyncio
from time import monotonic

from timebandits.tables import telling
from timebandits.tables.autoplay import Autoplay
from timebandits.tables.limits import MOST_SPECTATORS, MOST_TABS, SEAT_CODES, Allowance
from timebandits.tables.play import Play
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.scene import Standings
from timebandits.tables.setup import Setup
from timebandits.tables.venue import Venue
from timebandits.tables.watcher import Watcher


def phase_of(play: Play | None) -> str:
    return "lobby" if play is None else "over" if play.game.is_over else "playing"


class Table:
    def __init__(self, venue: Venue, code: str, setup: Setup, play: Play | None) -> None:
        self.venue = venue
        self.code = code
        self.setup = setup
        self.play = play
        self.lock = asyncio.Lock()  # held from reading the state until its change is saved
        self.watchers: list[Watcher] = []
        self.standings = Standings()
        self.autoplay = Autoplay(self)
        self.passing_ahead: dict[int, frozenset[str]] = {}
        # For a name and the device that holds it: the code that moves the seat, and its deadline.
        self.seat_codes: dict[tuple[str, str | None], tuple[str, float]] = {}
        self.claims = Allowance(SEAT_CODES)
        self.overdue: int | None = None  # the seat that has kept everyone waiting
        self.waiting_since = self.used_at = monotonic()

    @property
    def phase(self) -> str:
        return phase_of(self.play)

    @property
    def alone(self) -> bool:
        """Whether there is nobody to whom one person's timing could give a hand away."""
        return self.setup.people == 1 and all(watcher.seats for watcher in self.watchers)

    def join(self, watcher: Watcher) -> None:
        watcher.hold(self.setup.held_by(watcher.device))
        if sum(other.device == watcher.device for other in self.watchers) >= MOST_TABS:
            raise Refusal("This table is open in too many of your tabs.", Reason.LIMIT)
        if not watcher.seats and sum(not other.seats for other in self.watchers) >= MOST_SPECTATORS:
            raise Refusal("This table has all the spectators that it can hold.", Reason.LIMIT)
        self.watchers.append(watcher)
        self.refresh(seats_too=True)

    def leave(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        self.used_at = monotonic()
        self.refresh(seats_too=True)

    async def save(self, setup: Setup | None = None, play: Play | None = None) -> None:
        """Commit a change, and only then make it and tell everyone. Hold the lock."""
        store = self.venue.store
        if setup:
            store.put_setup(self.code, setup, play or self.play)
        if play:
            store.put_moves(self.code, play)
        await store.commit()
        before = (self.setup, self.phase, self.overdue)
        if setup:
            self._take_setup(setup)
        if play:
            self._take_play(play)
        self.refresh(seats_too=before != (self.setup, self.phase, self.overdue))

    def refresh(self, seats_too: bool = False) -> None:
        """Tell each watcher whatever has changed for it."""
        self.autoplay.plan()
        if seats_too:
            telling.tell_seats(self)
        if self.play:
            telling.tell_game(self, self.play)

    def check_patience(self, now: float) -> None:
        if now - self.waiting_since < self.venue.patience or self.autoplay.answering:
            return
        waited = self.play.game.to_move if self.play else None
        if waited != self.overdue and self.watchers:
            self.overdue = waited
            self.refresh(seats_too=True)

    def _take_setup(self, setup: Setup) -> None:
        waited = self.play.game.to_move if self.play else None
        if waited is not None and setup.seats[waited] != self.setup.seats[waited]:
            self._restart_clock()
        self.setup = setup
        for watcher in self.watchers:
            watcher.hold(setup.held_by(watcher.device))

    def _take_play(self, play: Play) -> None:
        # Only at a checkpoint: a clock that ran from each tap would show the taps.
        if self.play is None or play.public is not self.play.public:
            self._restart_clock()
        if self.play and self.passing_ahead:
            for answered in play.game.history[len(self.play.game.history) :]:
                if answered.seat in self.passing_ahead:
                    self.passing_ahead[answered.seat] -= {answered.question}
        self.play = play

    def _restart_clock(self) -> None:
        self.waiting_since = monotonic()
        self.overdue = None
