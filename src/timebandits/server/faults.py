"""Logging what went wrong in the server itself: a line each, that gives nothing away."""

import logging
import re
import traceback
from typing import Final

_FRAME: Final = re.compile(
    r'^  File ".*?([\w.-]+[/\\][\w.-]+)", line (\d+), in (\S+)$', re.MULTILINE
)
MOST_FRAMES: Final = 12


def log_fault(error: BaseException) -> None:
    logging.getLogger(__name__).error("%s", described(error))


def described(error: BaseException) -> str:
    """Where it arose, innermost first, but not its message, which may name a card or a cookie."""
    # A worker's own frames arrive only as the text of the cause.
    chain = [traceback.format_exception(error, chain=False), [str(error.__cause__)]]
    frames = _FRAME.findall("".join(part for parts in chain for part in parts))[-MOST_FRAMES:]
    places = " < ".join(f"{file}:{line} {function}" for file, line, function in reversed(frames))
    return f"{type(error).__name__}, which is a bug: {places}"
