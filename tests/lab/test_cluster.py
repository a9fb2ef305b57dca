"""A real Dask cluster, on this machine's loopback."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial

import dask
import psutil
import pytest
from distributed import Client

from tests.lab.test_stopping import gone
from tests.web.server import wait_until
from timebandits.lab import arena, simulate, sweep
from timebandits.lab.cluster import connected, local_cluster

pytestmark = pytest.mark.slow

RUNS = {
    "simulate": partial(simulate, ["published", "fair"], games=20_000),
    "arena": partial(arena, ["normal", "easy"], games=40_000),
    "sweep": partial(sweep, {"draw": [2, 3]}, goals="turns<=25", games=20_000),
}


@pytest.fixture(scope="module")
def cluster():
    # On a busy machine, a worker may be slow to come back.
    patient = dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"})
    with patient, local_cluster(2) as running:
        yield running


def workers(cluster):
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        return [psutil.Process(pid) for pid in client.run(os.getpid).values()]


def timeless(outcome):
    if hasattr(outcome, "deals"):
        outcome = replace(outcome, bots=[replace(bot, think_ms=0) for bot in outcome.bots])
    return replace(outcome, seconds=0)


@pytest.mark.parametrize(
    "name",
    ["sweep", *(pytest.param(it, marks=pytest.mark.release) for it in ("simulate", "arena"))],
)
def test_a_worker_killed_half_way_changes_nothing(cluster, name):
    victim = workers(cluster)[0]
    killed_at = []

    def kill(done, wanted):
        if done > wanted * 0.3 and not killed_at:
            victim.kill()
            killed_at.append(done / wanted)

    with connected(cluster.scheduler_address, 1) as (executor, jobs):
        shared = RUNS[name](seed=3, executor=executor, jobs=jobs, progress=kill)
    assert killed_at[0] < 1
    assert timeless(shared) == timeless(RUNS[name](seed=3))
    assert gone(victim)


def test_a_local_cluster_listens_on_loopback_alone(cluster):
    listening = [
        connection.laddr
        for process in (psutil.Process(), *workers(cluster))
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    ]
    assert {address.ip for address in listening} == {"127.0.0.1"}
    assert 8787 not in {address.port for address in listening}


def test_the_command_plays_on_a_scheduler_that_is_running(cluster, command):
    line = f"sweep --vary draw=2,3 --games 50 --seed 1 --json --cluster {cluster.scheduler_address}"
    before = cluster.scheduler.n_tasks
    shared, alone = (json.loads(command(it).stdout) for it in (line, line.split(" --cluster")[0]))
    assert shared["cells"] == alone["cells"]
    assert cluster.scheduler.n_tasks > before


def test_the_command_starts_a_cluster_and_a_bot_may_print_there(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Bot:\n"
        "    def choose(self, view):\n"
        "        view.history or print('hello')\n"
        "        return view.legal_moves()[0]\n"
    )
    line = "-m timebandits arena mine:Bot --games 4 --json --cluster local --jobs 1"
    done = subprocess.run([sys.executable, *line.split()], cwd=tmp_path, capture_output=True)
    assert json.loads(done.stdout)["games"] == 4
    assert set(done.stderr.split()) <= {b"hello"}


@pytest.mark.skipif(os.name != "posix", reason="process groups")
def test_ctrl_c_reports_the_games_finished_and_leaves_no_cluster(stalled):
    process, started = stalled("simulate --bots stalls:Bot --cluster local --jobs 1")
    os.killpg(process.pid, signal.SIGINT)
    printed, errors = process.communicate(timeout=120)
    assert (process.returncode, errors, json.loads(printed)["interrupted"]) == (130, "", True)
    wait_until(lambda: all(map(gone, started)))
