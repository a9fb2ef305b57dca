"""Serving a site to the computer that built it."""

import mimetypes
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Final

# A browser keeps games by address, so the same port finds them again.
USUAL_PORT: Final = 8642


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # a page asks for all of its scripts at once
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *values: object) -> None:
        pass


def preview(folder: Path) -> ThreadingHTTPServer:
    for suffix in (".js", ".mjs"):  # Windows' registry may call them plain text
        mimetypes.add_type("text/javascript", suffix)
    handler = partial(_Handler, directory=str(folder))
    try:
        return _Server(("127.0.0.1", USUAL_PORT), handler)
    except OSError:
        return _Server(("127.0.0.1", 0), handler)
