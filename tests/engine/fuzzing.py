"""What the fuzz tests of records and rule files share."""

import time
import tracemalloc
from contextlib import contextmanager

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from timebandits import CARDS, Kind, TieBreak
from timebandits.engine.rules.ruleset import KEYS

fuzz = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,  # that is by the clock; `capped` counts CPU time, which load does not stretch
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)

_WORDS = [*KEYS, *Kind, *TieBreak, *(card.name for card in CARDS[:12]), "kind", "ability", *"1237"]
words = st.sampled_from([str(word) for word in _WORDS]) | st.text(max_size=8)
values = st.recursive(
    st.integers(-1, 8) | st.integers() | st.floats(-9, 9) | st.booleans() | words,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
)


@st.composite
def mangled(draw, data):
    """The data with a few stretches replaced by noise, or by other stretches of it."""
    for _ in range(draw(st.integers(1, 3))):
        at, source = draw(st.integers(0, len(data))), draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=4) | st.just(data[source : source + 12]))
        data = data[:at] + patch * draw(st.sampled_from([1, 1, 1, 5000])) + data[at + len(patch) :]
    return data


@contextmanager
def capped(seconds=5, megabytes=64):
    started = time.process_time()
    tracemalloc.start()
    try:
        yield
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert time.process_time() - started < seconds
    assert peak < megabytes << 20


def assert_one_line(error):
    assert str(error).isprintable()
    assert 0 < len(str(error)) < 400


def outcome(read, source, refusal):
    """What a reader made of its input, or None if it was refused in one line."""
    with capped():
        try:
            return read(source)
        except refusal as error:
            assert_one_line(error)
            return None
