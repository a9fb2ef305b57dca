"""Runs the command line with one of Windows' habits: `python like_windows.py HABIT ARGUMENTS`."""

import asyncio
import errno
import mimetypes
import os
import sys
import tempfile
from collections import Counter
from types import SimpleNamespace


def scanner():
    """Each new file is held for its first three moves."""
    tries = Counter()

    def hold(event, arguments):
        if event == "os.rename" and "__pycache__" not in str(arguments[0]):
            tries[arguments[0]] += 1
            if tries[arguments[0]] <= 3:
                raise PermissionError(errno.EACCES, "The file is in use by another process")

    sys.addaudithook(hold)


def locked():
    """Nothing can be made in a folder named `locked`, though os.access says that it can."""
    tries = Counter()

    def refuse(event, arguments):
        makes = event == "os.mkdir" or (event == "open" and arguments[2] & os.O_CREAT)
        if makes and os.path.dirname(str(arguments[0])).endswith("locked"):  # noqa: PTH120
            tries[event] += 1
            if tries[event] > 100:
                sys.exit("It would have tried for ever.")
            raise PermissionError(errno.EACCES, "Access is denied")

    sys.addaudithook(refuse)
    tempfile._os = SimpleNamespace(**vars(os) | {"name": "nt"})
    tempfile.TemporaryFile = tempfile.NamedTemporaryFile


def proactor():
    """The first visitor to each port hangs up at the wrong moment, and the loop closes the port."""
    import uvloop

    class Loop(asyncio.SelectorEventLoop):
        failed = frozenset()

        def _accept_connection(self, protocol_factory, port, *others):
            if port.getsockname() in self.failed:
                return super()._accept_connection(protocol_factory, port, *others)
            self.failed |= {port.getsockname()}
            self.remove_reader(port)
            return port.close()

    def run(main):
        with asyncio.Runner(loop_factory=Loop) as runner:
            runner.run(main)

    uvloop.run = run


def registry():
    mimetypes.add_type("text/plain", ".js")


def on_arm():
    sys.modules.update(uharfbuzz=None, typst=None)


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
    from timebandits.cli import main

    main()
