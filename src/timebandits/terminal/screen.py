"""The terminal: what it can show, and lines typed or piped into it."""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from io import FileIO, StringIO, TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Final

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.segment import Segment, Segments
from rich.text import Text
from rich.theme import Theme

from timebandits.engine.names import cleaned
from timebandits.errors import UserError
from timebandits.files import explaining
from timebandits.terminal.completion import Phrases

if TYPE_CHECKING:
    from timebandits.terminal.editor import Editor

WIDEST: Final = 100
NARROW: Final = 64
LONGEST_LINE: Final = 5000
# A pipe that never gives a usable answer, such as `yes pass` at a discard, must not run for ever.
MOST_REPEATS: Final = 12
MOST_ANSWERS: Final = 1000

_ASCII: Final = str.maketrans("▸◆•✓·▁▂▃▄▅▆▇█■👑🟩🟨⬛", ">$*x-__..==###*+=-")
_ERASE_SCROLLBACK: Final = "\x1b[3J"

# The terminal's own sixteen colours, which read on both light and dark backgrounds.
_THEME: Final = Theme(
    {
        "heading": "bold yellow",
        "rule.line": "yellow",
        "key": "bold cyan",
        "warning": "yellow",
        "refusal": "red",
        "Character": "bold",
        "Travel": "bright_blue",
        "Location": "green",
        "Treasure": "bold yellow",
        "Foe": "red",
        "God": "red",
        "Delay": "red",
        "Ally": "magenta",
        "Talk": "magenta",
        "Solution": "cyan",
        "Event": "bright_green",
    }
)


class Screen:
    def __init__(self) -> None:
        self._input = sys.stdin or StringIO()  # None if it was closed
        for stream in (self._input, sys.stdout):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(errors="replace", newline=None)
        # With markup and emoji codes off, a player's name is only ever text.
        self._console = Console(theme=_THEME, markup=False, emoji=False, highlight=False)
        self.has_keyboard = self._input.isatty()
        self.is_watched = sys.stdout.isatty()

    @property
    def is_interactive(self) -> bool:
        """Whether a person both sees the prompts and answers them."""
        return self.has_keyboard and self.is_watched

    @property
    def can_edit(self) -> bool:
        """Whether a prompt has line editing, history and completion."""
        if not self.is_interactive or self._console.is_dumb_terminal:
            return False
        # On Windows, NUL passes for a terminal too. Unlike the console, it opens as a plain file.
        raw = getattr(self._input.buffer, "raw", None)
        return not (sys.platform == "win32" and isinstance(raw, FileIO))

    @property
    def can_hide(self) -> bool:
        """Whether people can take turns at this screen, with it wiped in between."""
        console = self._console
        can_wipe = console.is_terminal and not (console.is_dumb_terminal or console.legacy_windows)
        return self.is_interactive and can_wipe

    @property
    def width(self) -> int:
        return min(self._console.width, WIDEST)

    @property
    def is_narrow(self) -> bool:
        return self.width < NARROW

    def symbols(self, text: str) -> str:
        """Our own ornaments, in characters that the terminal has."""
        return text.translate(_ASCII) if self._console.options.ascii_only else text

    def show(self, *parts: RenderableType, indent: int = 1) -> None:
        # Tables pad their lines with spaces, which would wrap when the window is made narrower.
        options = self._console.options.update_width(max(1, self.width - indent))
        shown: list[Segment] = []
        for line in self._console.render_lines(Group(*parts), options, pad=False):
            used = cell_len("".join(segment.text for segment in line).rstrip())
            shown += [
                Segment(" " * indent),
                *Segment.adjust_line_length(line, used),
                Segment.line(),
            ]
        self._print(Segments(shown))

    def say(self, sentence: str, style: str = "") -> None:
        self.show(Text(sentence, style))

    def verbatim(self, line: str) -> None:
        """Never wrapped, so that a path or a command can be copied."""
        self._print(Text(f" {line}"))

    def gap(self) -> None:
        self._print(Text())

    def heading(self, title: str, note: str = "") -> None:
        text = Text.assemble((title, "heading"), self.symbols(" · ") + note if note else "")
        self.gap()
        # A rule cuts short a title that does not fit.
        self.show(Rule(text, align="left") if text.cell_len + 3 < self.width else text)

    def wipe(self) -> None:
        self._console.clear()
        self._console.file.write(_ERASE_SCROLLBACK)
        self._console.file.flush()

    def answers(
        self, prompt: str = "", *, phrases: Phrases, typist: int | None = None
    ) -> Iterator[str]:
        """Lines in answer to one question, until the caller has one that it can use.

        Tab offers the `phrases`. Up recalls only what was typed for the same `typist`, a seat.
        """
        given: Counter[str] = Counter()
        while True:
            line = self._read(f" {prompt}> ", phrases, typist)
            yield line
            given[line] += 1
            stuck = (line and given[line] >= MOST_REPEATS) or given.total() >= MOST_ANSWERS
            if stuck and not self.has_keyboard:
                raise UserError(f"the input does not answer the question (last line: {line!r:.40})")

    def take_typed_ahead(self) -> Iterator[str]:
        """Lines that the next prompt would otherwise show, to whoever is looking by then."""
        return map(_cleaned_line, self._editor.take_typed_ahead() if self._editor else ())

    @cached_property
    def _editor(self) -> "Editor | None":
        if not self.can_edit:
            return None
        from timebandits.terminal.editor import Editor

        return Editor()

    def _print(self, part: RenderableType, end: str = "\n") -> None:
        with explaining("write", Path("the output")):
            self._console.print(part, end=end, soft_wrap=True)

    def _read(self, prompt: str, phrases: Phrases, typist: int | None) -> str:
        raw = self._editor.read(prompt, phrases, typist) if self._editor else self._plain(prompt)
        line = _cleaned_line(raw)
        if not self.is_interactive:  # nothing has echoed it
            self._print(Text(line[:WIDEST]))
        if len(raw) > LONGEST_LINE:
            raise UserError(f"a line of input is longer than {LONGEST_LINE} characters")
        return line

    def _plain(self, prompt: str) -> str:
        self._print(Text(prompt, "key"), end="")
        try:
            if raw := self._input.readline(LONGEST_LINE + 1):
                return raw
            raise EOFError
        except (EOFError, KeyboardInterrupt):
            self.gap()
            raise


def _cleaned_line(raw: str) -> str:
    return cleaned(raw, LONGEST_LINE)
