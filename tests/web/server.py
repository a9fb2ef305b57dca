"""The real server, in a process of its own, on loopback."""

import re
import socket
import subprocess
import sys
import time
from pathlib import Path

from tests import chance

PROGRAM = (sys.executable, "-m", "timebandits")  # as shipped, so its deals never repeat
WIFI = "127.0.0.2"


def seeded_program():
    script = Path(__file__).with_name("seeded_server.py")
    return sys.executable, "-P", script, chance.for_a_host()


def serve_command(folder, *options, program=PROGRAM):
    usual = ["--no-browser", "--port", "0", "--pace", "0", "--wifi-address", WIFI]
    command = [*program, "serve", "--data", folder, *usual, *options]
    return [str(word) for word in command]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def listens(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


class Server:
    """Options override the usual ones. Started again, it keeps its port and its games."""

    def __init__(self, folder, *options, program=None):
        self.program = program or seeded_program()
        self.folder = folder
        self.options = options
        self.port = 0
        self._log = folder.with_name(f"{folder.name}.log")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that this run has printed or logged."""
        return self._log.read_text("utf-8")

    def start(self):
        command = serve_command(
            self.folder, "--port", self.port, *self.options, program=self.program
        )
        self._log.unlink(missing_ok=True)  # a killed server's children may still write to that one
        self._log.touch()
        self.process = self._launch(command)
        wait_until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.output)[1])
        return self

    def _launch(self, command):
        with self._log.open("ab") as log:
            return subprocess.Popen(command, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
