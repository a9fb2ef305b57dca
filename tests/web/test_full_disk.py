"""`serve`, `repair` and `backup` on a real disk that is full, and when they are killed."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.server.files import PAGE, change_page, pages_of, run_sql
from tests.server.host import Host
from tests.web.stacked import match_for, store_matches
from timebandits import Game
from timebandits.cli import main
from timebandits.errors import UserError
from timebandits.server.storage.files import FILE_NAME
from timebandits.server.storage.sqlite_store import SqliteStore

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="mounts a disk")]
GAMES = 40


@pytest.fixture
def folder(tmp_path):
    games = {f"T{number:05}": match_for(Game(2, number), ["Ada", "Bo"]) for number in range(GAMES)}
    store_matches(tmp_path / "data", games)
    return tmp_path / "data"


def on_a_small_disk(check):
    """Runs the check in a mount namespace of its own, with `disk` a megabyte of memory."""

    def test(folder, tmp_path):
        (disk := tmp_path / "disk").mkdir()
        script = 'mount -t tmpfs -o size=1m none "$0" && "$@"'
        mounting = ["unshare", "-rm", "sh", "-c", script, disk]
        if not shutil.which("unshare") or subprocess.run([*mounting, "true"]).returncode:
            pytest.skip("this user may not mount a disk")
        code = (
            "import sys, pathlib, tests.web.test_full_disk as checks; "
            f"checks.{check.__name__}.check(*map(pathlib.Path, sys.argv[1:]))"
        )
        command = [*mounting, sys.executable, "-c", code, folder, disk]
        subprocess.run(command, cwd=Path(__file__).parents[2], check=True)

    test.check = check
    return test


def fill(disk, leaving=0):
    (disk / "filler").unlink(missing_ok=True)
    (disk / "filler").write_bytes(bytes(max(0, shutil.disk_usage(disk).free - leaving)))


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


def games_in(folder):
    return len(run_sql(folder, "SELECT code FROM setups"))


@on_a_small_disk
def test_a_full_disk_is_named_and_can_be_backed_up_to_another(folder, disk):
    data = shutil.copytree(folder, disk / "data")
    fill(disk)
    with pytest.raises(UserError, match="disk is full"):
        SqliteStore(data)
    assert "disk is full" in run("repair", "--data", data).output
    (shelf := folder.with_name("shelf")).mkdir()
    assert run("backup", shelf / FILE_NAME, "--data", data).exit_code == 0
    assert games_in(shelf) == GAMES

    fill(disk, leaving=8 * PAGE)
    refused = run("backup", disk / "copy", "--data", folder).output
    assert f"cannot write {disk / 'copy'}: its disk is full" in refused
    assert names_in(disk) == ["data", "filler"]


@on_a_small_disk
def test_a_repair_that_runs_out_of_room_leaves_all_as_it_was(folder, disk):
    change_page(folder, pages_of(folder, "participants_by_device")[0], lambda _: bytes(PAGE))
    data = shutil.copytree(folder, disk / "data")
    damaged, refusals = (data / FILE_NAME).read_bytes(), 0
    for room in range(0, 4 * len(damaged), 8 * PAGE):
        fill(disk, leaving=room)
        if (repair := run("repair", "--data", data)).exit_code == 0:
            break
        refusals += 1
        assert "disk is full" in repair.output or "No space left" in repair.output
        assert not [name for name in names_in(data) if "repairing" in name or "damaged" in name]
        assert (data / FILE_NAME).read_bytes() == damaged
    (disk / "filler").unlink()
    assert refusals > 3 and repair.exit_code == 0 and games_in(data) == GAMES


def stopped_at_its_last_step(*words):
    """The command, stopped with its draft written and still open."""
    code = """if True:
        import os, signal, sqlite3, sys
        from timebandits.cli import main
        connect = sqlite3.connect
        def stopping(statement):
            if "quick_check" in statement or "INSERT OR IGNORE" in statement:
                os.kill(os.getpid(), signal.SIGSTOP)
        class Stopping(sqlite3.Connection):
            def execute(self, statement, *values):
                stopping(statement)
                return super().execute(statement, *values)
        sqlite3.connect = lambda *given, **named: connect(*given, **named, factory=Stopping)
        main(sys.argv[1:])"""
    process = subprocess.Popen([sys.executable, "-c", code, *words])
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
    return process


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_a_killed_backup_leaves_nothing_hidden_and_the_next_tidies_up(folder, tmp_path, ending):
    (shelf := tmp_path / "shelf").mkdir()
    process = stopped_at_its_last_step("backup", shelf / "monday", "--data", folder)
    try:
        drafts = names_in(shelf)
        run("backup", shelf / "tuesday", "--data", folder)
        assert names_in(shelf) == [*drafts, "tuesday"]  # one under way is left alone
    finally:
        process.send_signal(getattr(signal, ending))
        process.send_signal(signal.SIGCONT)
        process.wait()
    assert drafts and not any(name.startswith(".") for name in drafts)
    if ending == "SIGKILL":
        run("backup", shelf / "tuesday", "--data", folder)
    assert names_in(shelf) == ["tuesday"]


def test_the_server_clears_away_what_a_killed_repair_left(folder):
    sound = (folder / FILE_NAME).read_bytes()
    change_page(folder, pages_of(folder, "participants_by_device")[0], lambda _: bytes(PAGE))
    process = stopped_at_its_last_step("repair", "--data", folder)
    process.kill()
    process.wait()
    assert list(folder.glob("*repairing*"))
    (folder / FILE_NAME).write_bytes(sound)  # as from a backup
    with closing(Host(folder)):
        assert not list(folder.glob("*repairing*"))
