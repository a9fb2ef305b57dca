"""A match, how its host wants it played, and what can happen in it."""

from collections.abc import Mapping
from random import Random, SystemRandom
from typing import NamedTuple

from timebandits.engine import Game, Rules
from timebandits.match.progress import Progress
from timebandits.match.setup import SeatLost, Setup, Value


class Options(Value, frozen=True):
    rule_sets: Mapping[str, Rules] = {}  # what a lobby offers, by key. The first is the default
    patience: float = 60.0  # seconds before another player may hand a seat to a bot
    own_bots: tuple[str, ...] = ()  # that the host has named, offered beside the levels
    undo_whole_run: bool = False  # and not one tap at a time
    one_screen: bool = False  # everyone watches each answer being given, as at a prompt
    dealer: Random = SystemRandom()  # shuffles, and draws lots. Only tests hand in another


class Match(Value, frozen=True, gc=False):
    setup: Setup
    options: Options
    active: float  # when something last happened that the whole table saw
    waiting_since: float
    progress: Progress | None = None  # None before the deal
    passing_ahead: tuple[tuple[int, str], ...] = ()  # seats, and the questions that they will pass
    stood_in: frozenset[int] = frozenset()  # the indices of moves that a bot made for a person
    # From a lone player's review.
    luck_and_play: tuple[float, float] | None = None
    best_moves: tuple[int, int] | None = None  # the decisions with no mistake, and all judged

    @classmethod
    def new(cls, setup: Setup, options: Options, now: float, game: Game | None = None) -> "Match":
        return cls(setup, options, now, now, Progress.begin(game) if game else None)

    @property
    def phase(self) -> str:
        if self.progress is None:
            return "lobby"
        return "over" if self.progress.game.is_over else "playing"

    @property
    def to_move(self) -> int | None:
        return self.progress.game.to_move if self.progress else None

    @property
    def person_won(self) -> bool | None:
        """None until it is over, or if a bot has played for a person."""
        winner = self.progress.game.winner if self.progress else None
        return None if winner is None or self.stood_in else self.setup.seats[winner].bot is None

    def passes_ahead(self, seat: int) -> list[str]:
        return [question for passer, question in self.passing_ahead if passer == seat]

    def overdue(self, now: float) -> int | None:
        """The seat whose person has kept everyone waiting."""
        seat = self.to_move
        if seat is None or now - self.waiting_since < self.options.patience:
            return None
        return None if self.setup.seats[seat].played_by else seat


class Sender(NamedTuple):
    device: str
    seat: int | None = None  # the one whose hand it is showing


# The match that follows a command, and what the devices that lost a seat by it are to be told.
Outcome = tuple[Match, list[SeatLost]]
