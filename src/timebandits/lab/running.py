"""Sharing the deals of a run among workers, in chunks that follow their pace."""

import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import closing
from time import perf_counter
from typing import Any, Final, NamedTuple

from threadpoolctl import threadpool_limits

from timebandits.engine.deal import whole_number
from timebandits.errors import UserError
from timebandits.lab.entrants import BotError, Entrant, OwnBot
from timebandits.lab.estimates import Tally
from timebandits.lab.pool import worker_pool
from timebandits.text.words import listed

MOST_GAMES: Final = 1_000_000_000  # keeps every sum within 64 bits
MOST_JOBS: Final = 1024
_CLUSTER_JOBS: Final = 16  # the workers that an executor is taken to have
_LARGEST_CHUNK: Final = 16_384  # deals: this is what keeps memory flat
_CHUNK_SECONDS: Final = 0.1
_CHUNKS_A_JOB: Final = 4  # sent ahead, so that no worker waits

Work = Callable[[range], Tally]
Chunks = deque[Future[tuple[Tally, float]]]
Progress = Callable[[int, int], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `finished` is what the call would have returned, had it asked for fewer games."""

    def __init__(self, finished: Any) -> None:
        super().__init__()
        self.finished = finished


class Run(NamedTuple):
    tally: Tally
    seconds: float
    interrupted: bool


def checked_count(what: str, value: object, most: int) -> int:
    number = whole_number(what, value)
    if not 1 <= number <= most:
        raise UserError(f"{what} must be from 1 to {most:,}, not {number}")
    return number


def chosen_seed(seed: int | None) -> int:
    # Short enough to type again.
    return secrets.randbelow(10**9) if seed is None else whole_number("the seed", seed)


def run(
    work: Work,
    deals: int,
    bots: Sequence[Entrant],
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> Run:
    """Add up `work` over the deals, in order: an interrupted run is exactly a shorter one."""
    if jobs is None:
        jobs = _CLUSTER_JOBS if executor else 1
    jobs = min(checked_count("the number of jobs", jobs, MOST_JOBS), deals)
    started = perf_counter()
    total: Tally | None = None
    try:
        with closing(_tallies(work, deals, jobs, executor)) as tallies:
            for tally in tallies:
                total = tally if total is None else total + tally
                if progress:
                    progress(total.deals, deals)
    except KeyboardInterrupt:
        if total is None:
            raise
    except BrokenExecutor as error:
        own = dict.fromkeys(bot.name for bot in bots if isinstance(bot, OwnBot))
        if own:
            raise BotError(f"bot {listed(own, 'or')} ended the process that ran it") from error
        raise UserError("a worker process was ended before its games were over") from error
    assert total is not None
    return Run(total, perf_counter() - started, total.deals < deals)


def _tallies(
    work: Work, deals: int, jobs: int, executor: Executor | None
) -> Generator[Tally, None, None]:
    sent: Chunks = deque()
    if executor:
        try:
            yield from _shared(work, deals, executor.submit, jobs, sent)
        finally:
            for future in sent:
                future.cancel()
    elif jobs > 1:
        with worker_pool(jobs) as submit:
            yield from _shared(work, deals, submit, jobs, sent)
    else:
        with threadpool_limits(1):
            yield from _alone(work, deals)


def _alone(work: Work, deals: int) -> Iterator[Tally]:
    done, size = 0, 1
    while done < deals:
        tally, seconds = _tally(work, range(done, min(done + size, deals)))
        yield tally
        done += tally.deals
        size = _next_size(tally, seconds)


def _shared(
    work: Work, deals: int, submit: Callable[..., Future[Any]], jobs: int, sent: Chunks
) -> Iterator[Tally]:
    start, size, ahead = 0, 1, jobs
    while sent or start < deals:
        while start < deals and len(sent) < ahead:
            # Chunks shrink towards the end, so that the workers finish together.
            fair = max((deals - start) // (2 * jobs), size // 4, 1)
            chunk = range(start, deals)[: min(size, fair)]
            sent.append(submit(_tally, work, chunk))
            start = chunk.stop
        while not wait([sent[0]], timeout=0.2).done:
            pass  # on Windows, a wait with no end is deaf to Ctrl-C
        tally, seconds = sent.popleft().result()
        yield tally
        size = _next_size(tally, seconds)
        ahead = min(ahead + 1, _CHUNKS_A_JOB * jobs)  # few are sent until the pace is known


def _tally(work: Work, deals: range) -> tuple[Tally, float]:
    started = perf_counter()
    return work(deals), perf_counter() - started


def _next_size(last: Tally, seconds: float) -> int:
    fitting = int(last.deals * _CHUNK_SECONDS / max(seconds, _CHUNK_SECONDS / 100))
    return max(1, min(fitting, _LARGEST_CHUNK))
