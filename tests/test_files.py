"""A file is written whole or not at all, and each failure is one line."""

import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from timebandits.errors import UserError
from timebandits.files import check_output, read_start, shown, write_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(b"old")
    return path


def test_writing_replaces_the_file_and_leaves_nothing_beside_it(saved):
    write_whole(saved, b"new")
    assert saved.read_bytes() == b"new"
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), UserError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_full_disk_or_ctrl_c_leaves_the_old_file_as_it_was(saved, monkeypatch, failure, raised):
    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_whole(saved, b"new")
    assert saved.read_bytes() == b"old"
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("place", ["missing/game.json", "game.json/inside", ".", "x" * 300])
def test_a_path_that_cannot_be_used_gets_one_line(saved, place):
    path = saved.parent / place
    with pytest.raises(UserError, match=r"^cannot write .+: \w[^\n]+$"):
        write_whole(path, b"new")
    with pytest.raises(UserError, match=r"^cannot read .+: \w[^\n]+$"):
        read_start(path, 10)
    assert list(saved.parent.iterdir()) == [saved]


@posix_only
def test_a_private_file_stays_private(saved):
    saved.chmod(0o600)
    write_whole(saved, b"new")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


@posix_only
def test_a_link_is_written_through(saved):
    link = saved.with_name("link")
    link.symlink_to(saved)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert saved.read_bytes() == b"new"


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        write_whole(pipe, b"new")
        assert received.result() == b"new"
    assert pipe.is_fifo()


def test_reading_stops_one_byte_past_the_limit(saved):
    assert [read_start(saved, limit) for limit in (1, 3, 100)] == [b"ol", b"old", b"old"]


def test_a_path_is_shown_as_it_is_unless_it_would_upset_a_terminal():
    assert shown("Zoë's game.json") == "Zoë's game.json"
    assert shown("a\n\x1b[2J") == r"'a\n\x1b[2J'"


def test_a_new_file_may_have_any_name_but_another_formats(tmp_path):
    for name in ("report", "report.HTML", "report.v2"):
        check_output(tmp_path / name, ".html")
    with pytest.raises(UserError, match=r"another format's name, so end it in \.html"):
        check_output(tmp_path / "report.PDF", ".html")
