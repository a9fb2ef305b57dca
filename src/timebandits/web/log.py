"""The server's log: one line for each fault, on standard error."""

import asyncio
import logging
from typing import Any

from timebandits.server.faults import described


def start_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine())
    logging.getLogger().addHandler(handler)
    logging.getLogger("timebandits").setLevel(logging.INFO)
    asyncio.get_running_loop().set_exception_handler(_log_unhandled)


class OneLine(logging.Formatter):
    """A library's account of an exception may quote a request or a card, so it is left out."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        text = described(error) if error else record.getMessage()
        printable = "".join(each if each.isprintable() else " " for each in text).strip()
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {printable}"


def _log_unhandled(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    logging.getLogger(__name__).error("%s", context["message"], exc_info=context.get("exception"))
