"""A Dask cluster to play on: one started on this machine, or one that is running already."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, contextmanager
from typing import Final

from distributed import Client, KilledWorker, LocalCluster
from threadpoolctl import threadpool_limits

from timebandits.errors import UserError
from timebandits.files import shown
from timebandits.lab.running import MOST_JOBS, checked_count
from timebandits.processes import become_worker

LOCAL: Final = "local"
PATIENCE: Final = 30  # seconds to wait for a scheduler, and then for its first worker


def local_cluster(workers: int) -> LocalCluster:
    """Reachable from this machine alone, with no dashboard."""
    return LocalCluster(
        n_workers=checked_count("the number of jobs", workers, MOST_JOBS),
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # Even with no dashboard, the scheduler opens a port for its health checks.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        preload=[__name__],
        silence_logs=logging.CRITICAL,
    )


def dask_setup(_worker: object) -> None:
    """Dask calls this in each worker that preloads this module."""
    become_worker()
    threadpool_limits(1)


@contextmanager
def connected(address: str, jobs: int) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many tasks it runs at once. `jobs` is the size of a local cluster."""
    with ExitStack() as stack:
        where = stack.enter_context(local_cluster(jobs)) if address.lower() == LOCAL else address
        try:
            client = stack.enter_context(Client(where, timeout=PATIENCE, set_as_default=False))
            client.wait_for_workers(1, timeout=PATIENCE)
        except (OSError, ValueError) as error:
            raise UserError(
                f"cannot use the cluster {shown(address)}: {error}; "
                f"give {LOCAL}, or a scheduler's address such as tcp://127.0.0.1:8786"
            ) from None
        try:
            yield client.get_executor(pure=False), min(sum(client.nthreads().values()), MOST_JOBS)
        except KilledWorker:
            raise UserError("the same games ended one worker after another") from None
        except CancelledError:
            raise UserError(f"the cluster {shown(address)} went away in mid-run") from None
