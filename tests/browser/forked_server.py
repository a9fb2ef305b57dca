"""A server that starts at once, as a copy of a process that has done all the importing."""

import json
import multiprocessing
import os

from tests import chance
from tests.web import seeded_server
from tests.web.server import Server

_FORKS = multiprocessing.get_context("forkserver")  # its workers are still started as shipped
_FORKS.set_forkserver_preload(["timebandits.cli", "timebandits.web.server", "segno", "pytest"])


class _Fork(_FORKS.Process):
    """With what `Server` uses of a Popen."""

    wait = _FORKS.Process.join

    def poll(self):
        return self.exitcode


def _serve(arguments, chosen, environment, log):
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    seeded_server.main(arguments, **json.loads(chosen))


class ForkedServer(Server):
    def _launch(self, command):
        given = command[len(self.program) :], chance.for_a_host(), dict(os.environ), self._log
        process = _Fork(target=_serve, args=given)
        process.start()
        return process
