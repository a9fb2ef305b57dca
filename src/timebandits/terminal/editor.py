"""Line editing, history and completion. It is slow to import, and only a real terminal needs it."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import Final

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from timebandits.terminal.completion import Phrases

MENU_ROWS: Final = 4  # with the prompt; any more would push the hand off a small screen
_LINE_END: Final = re.compile(r"\r\n?|\n")
_STOPS: Final = (Keys.ControlC, Keys.ControlD)
_STYLE: Final = Style.from_dict(
    {
        "key": "bold ansicyan",
        "aborting": "fg:default",
        "exiting": "fg:default",
        "completion-menu": "bg:default fg:default",
        "completion-menu.completion.current": "bg:default fg:ansicyan reverse",
    }
)


class Editor:
    def __init__(self) -> None:
        # Asking where the cursor is would hold up each prompt until the terminal replied.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._input = create_input()
        # A session remembers lines, and text that was cut from them. So each typist has their own.
        self._session_of = cache(self._new_session)

    def read(self, prompt: str, phrases: Phrases, typist: int | None) -> str:
        with self._input.raw_mode():
            store_typeahead(self._input, self._waiting_keys())
            session = self._session_of(typist)
            return session.prompt([("class:key", prompt)], completer=_Completer(phrases))

    def take_typed_ahead(self) -> list[str]:
        """The whole lines that are waiting. They are never shown, and a part of one is dropped."""
        with self._input.raw_mode():
            keys = self._waiting_keys()
        store_typeahead(self._input, [key for key in keys if key.key in _STOPS])
        return _LINE_END.split("".join(key.data for key in keys))[:-1]

    def _waiting_keys(self) -> list[KeyPress]:
        keys = get_typeahead(self._input)
        while more := self._input.read_keys():
            keys += more
        # Linux keeps a Ctrl-D that was pressed between two prompts as a zero byte.
        return [KeyPress(Keys.ControlD, "") if key.data == "\0" else key for key in keys]

    def _new_session(self, _typist: int | None) -> PromptSession[str]:
        keys = KeyBindings()
        keys.add(Keys.BracketedPaste)(_paste)
        if sys.platform == "win32":
            keys.add(Keys.ControlZ)(lambda event: event.app.exit(exception=EOFError))
        return PromptSession(
            input=self._input,
            key_bindings=keys,
            style=_STYLE,
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=MENU_ROWS,
            enable_suspend=True,
        )


def _paste(event: KeyPressEvent) -> None:
    """One answer a line. Windows' console also hands over as a paste whatever was typed ahead."""
    line, *rest = _LINE_END.split(event.data, maxsplit=1)
    event.current_buffer.insert_text(line)
    if rest:
        later = [KeyPress(Keys.Enter, "\r"), KeyPress(Keys.BracketedPaste, rest[0])]
        event.key_processor.feed_multiple(later, first=True)


class _Completer(Completer):
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.rpartition(",")[2].lstrip()
        return (Completion(phrase, -len(typed)) for phrase in self._phrases.like(typed))
