"""Saying no, with a cause that a player can read."""

import logging
import traceback
from enum import StrEnum


class Reason(StrEnum):
    MALFORMED = "malformed"
    NOT_ALLOWED = "not_allowed"
    NO_TABLE = "no_table"
    STALE = "stale"
    LIMIT = "limit"
    DAMAGED = "damaged"
    FAILED = "failed"


class Refusal(Exception):  # noqa: N818
    """Something that was not done. Nothing has changed, and the text names no hidden card."""

    def __init__(self, text: str, reason: Reason = Reason.NOT_ALLOWED) -> None:
        super().__init__(text)
        self.text = text
        self.reason = reason


def log_fault(error: BaseException) -> None:
    """Where a fault of the server's own arose, but not its message, which may name a card."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s, which is a bug:\n%s", type(error).__name__, place)
