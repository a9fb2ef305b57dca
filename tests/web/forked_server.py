"""A server that starts at once, as a copy of a process that has done all the importing.

So do its workers. `Server` starts both as shipped.
"""

import json
import multiprocessing
import os

from tests import chance
from tests.web import seeded_server
from tests.web.server import Server
from timebandits.processes import Pool
from timebandits.server import workers
from timebandits.server.handlers import coaching

_FORKS = multiprocessing.get_context("forkserver")
_OURS = [
    f"timebandits.{it}" for it in ("cli", "cli.serve", "web.server", "coach.judgement", "bots.hard")
]
_FORKS.set_forkserver_preload([*_OURS, "segno", "pytest"])


class _Fork(_FORKS.Process):
    """With what `Server` uses of a Popen."""

    wait = _FORKS.Process.join

    def poll(self):
        return self.exitcode


def _fork_workers():
    """For its bots, its coach and its reviews, while it has no socket that they would inherit."""
    multiprocessing.set_start_method("fork", force=True)
    pools = []
    for _ in range(3):  # in turn, or the workers would hold each other's lifelines for ever
        pools.append(Pool(1, may_fork=True))
        pools[-1].submit(int).result()
    workers.Pool = lambda *_: pools.pop()


def _no_warnings(view, names):
    return {}


def _serve(arguments, chosen, environment, log, warns):
    if not warns:
        coaching.warnings = _no_warnings
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    _fork_workers()
    seeded_server.main(arguments, **json.loads(chosen))


class ForkedServer(Server):
    warns = True

    def _launch(self, command):
        given = command[len(self.program) :], chance.for_a_host(), dict(os.environ), self._log
        process = _Fork(target=_serve, args=(*given, self.warns))
        process.start()
        return process
