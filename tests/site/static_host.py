"""A plain web host on loopback, which serves a release under a path of its own."""

import gzip
import mimetypes
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PATH = "/games/time%20bandits/"
BLANK = "/blank.html"  # a page of the same origin that is not the site's


@cache
def gzipped(data):
    return gzip.compress(data, 6)


class StaticHost:
    """`files` may be replaced by another release.

    Half way through a file, the line drops if it is in `broken`, and goes silent if in `stalled`.
    """

    index = "index.html"  # what the folder's own address gives

    def __init__(self, files):
        self.files = files
        self.broken = set()
        self.stalled = set()
        self.asked = []  # paths within the site; any other address is given whole
        self.stopped = False

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        self._server.host = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + PATH
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.stopped = True
        self._server.shutdown()
        self._server.server_close()

    def served(self):
        return self.files

    def encoded(self, data):
        """The headers and the body. Nothing may be cached, so what works offline is the site's."""
        return {"Cache-Control": "no-store"}, data

    def send(self, stream, body):
        stream.write(body)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        host = self.server.host
        name = self.path.partition("?")[0].removeprefix(PATH) or host.index
        file = name.rpartition("/")[2]
        self.close_connection = file in host.broken or host.stopped
        if host.stopped:
            return
        host.asked.append(name)
        files = host.served() | {BLANK: b'<link rel="icon" href="data:,">'}
        if name not in files:
            self.send_error(404)
            return
        headers, body = host.encoded(files[name])
        self.send_response(200)
        headers["Content-Type"] = mimetypes.guess_type(name)[0] or "application/octet-stream"
        for header, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(header, value)
        self.end_headers()
        cut = self.close_connection or file in host.stalled
        host.send(self.wfile, body[: len(body) // 2] if cut else body)

    def log_message(self, *_):
        pass
