"""Stepping through a record."""

from bisect import bisect_left, bisect_right
from contextlib import suppress
from typing import Final

from timebandits.engine.record import Record
from timebandits.terminal.answers import simplified
from timebandits.terminal.asking import QUIT
from timebandits.terminal.board import show_hands, show_table
from timebandits.terminal.completion import Phrases
from timebandits.terminal.narration import Story, show_story, turn_starts
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import introduced, voice_of

KEYS: Final = "Enter: next turn. m: next move. b: back. A number: that turn. end. quit."
_PHRASES: Final = Phrases(("next", "move", "back", "end", "quit"))


class Replay:
    """A position is a number of moves made. Hands stay hidden unless the game is finished."""

    def __init__(self, screen: Screen, record: Record) -> None:
        self._screen = screen
        self._record = record
        game = self._game = record.game
        self._voice = voice_of(record)
        open_hands = range(game.players) if game.is_over else ()
        self._lines = Story(game, self._voice, open_hands).lines()
        self._end = len(game.history)
        self._turn_starts = turn_starts(game.history)
        self._position = 0

    def run(self, *, at_once: bool) -> None:
        screen = self._screen
        screen.heading("Replay")
        screen.say(f"At the table: {introduced(self._record)}.")
        if not self._game.is_over:
            screen.say("This game is not finished, so the hands stay hidden.", "warning")
        if not at_once:
            screen.say(KEYS, "dim")
        self._show(0, since=-1)
        with suppress(EOFError):
            while not at_once and (self._position < self._end or screen.has_keyboard):
                if (position := self._ask()) is None:
                    return
                self._show(position, since=self._position)
        if at_once or not screen.has_keyboard:
            for position in self._stops():
                self._show(position, since=self._position)

    def _stops(self) -> list[int]:
        """The starts of the turns still to come, and the end."""
        return sorted(stop for stop in {*self._turn_starts, self._end} if stop > self._position)

    def _ask(self) -> int | None:
        """The position to show next; None to stop."""
        starts, now = self._turn_starts, self._position
        place = "The end" if now == self._end else f"Turn {bisect_right(starts, now)}/{len(starts)}"
        for typed in self._screen.answers(f"{place} ", phrases=_PHRASES):
            match simplified(typed):
                case word if word in QUIT:
                    break
                case "" | "n" | "next":
                    return next(iter(self._stops()), None)
                case "m" | "move":
                    return next((line.moves for line in self._lines if line.moves > now), self._end)
                case "b" | "back":
                    return starts[max(0, bisect_left(starts, now) - 1)]
                case "e" | "end":
                    return self._end
                case word if word in map(str, range(1, len(starts) + 1)):
                    return starts[int(word) - 1]
            self._screen.say(KEYS, "dim")
        return None

    def _show(self, position: int, since: int) -> None:
        """Tell what led to a position (after going back, only its last move), and draw it."""
        screen, game = self._screen, self._game.rewound(position)
        since = min(since, position - 1)
        screen.gap()
        show_story(screen, [line for line in self._lines if since < line.moves <= position])
        if self._game.is_over:
            show_hands(screen, [game.hand(seat) for seat in range(game.players)], self._voice)
        show_table(screen, game.view(None), self._voice)
        self._position = position
