"""One server to a data folder: a second would not see the first one's moves."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from timebandits.errors import UserError
from timebandits.files import check_writable, explaining, shown

ADDRESS_FILE: Final = "server.address"


class AlreadyRunning(UserError):  # noqa: N818
    def __init__(self, folder: Path) -> None:
        self.address = ""
        with suppress(OSError, ValueError):
            self.address = (folder / ADDRESS_FILE).read_text("ascii")
        where = f" at {shown(self.address)}" if self.address else ""
        super().__init__(
            f"Time Bandits is already running{where}, with the games in {shown(folder)}. "
            "Play there, or stop it first. A second server needs its own --data and --port."
        )


@contextmanager
def only_server(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when the process ends, however it ends."""
    lock = FileLock(folder / "server.lock", blocking=False)
    with explaining("keep games in", folder):
        folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder)
        try:
            lock.acquire()
        except Timeout:
            raise AlreadyRunning(folder) from None
    try:
        yield
    finally:
        lock.release()


def note_address(folder: Path, address: str) -> None:
    """For the message above. A full disk is no reason not to show the games that it holds."""
    with suppress(OSError):
        (folder / ADDRESS_FILE).write_text(address, "ascii")
