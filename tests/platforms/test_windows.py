"""What Windows does differently, simulated."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.web.device import Device
from tests.web.server import Server, listens, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="is Windows")]
HERE = Path(__file__).parent


def like_windows(habit):
    return [sys.executable, str(HERE / "like_windows.py"), habit]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("TIMEBANDITS_DATA", str(tmp_path / "data"))
    (tmp_path / "locked").mkdir()

    def run(habit, line, typed=""):
        command = [*like_windows(habit), *line.split()]
        options = {"cwd": tmp_path, "capture_output": True, "text": True, "timeout": 120}
        return subprocess.run(command, input=typed, **options)

    return run


def test_a_terminal_game_goes_on_while_a_virus_scanner_holds_its_file(run, tmp_path):
    done = run("scanner", "play --players 2 --seed 1", typed="1\n" * 3)
    assert "in use" not in done.stdout + done.stderr
    assert list((tmp_path / "data").rglob("*.json"))


def test_a_backup_waits_for_a_virus_scanner(run, tmp_path):
    Server(tmp_path / "data").start().kill()
    assert run("scanner", "backup copy.sqlite3").stdout.startswith("Saved no games")
    assert run("locked", "backup locked/copy.sqlite3").stderr.endswith(": Access is denied\n")


@pytest.mark.parametrize(
    "line",
    [
        "print -o locked/deck.pdf",
        "export --format csv -o locked/order",
        "simulate --games 1000000000 --report locked/report.html",
        "arena normal --games 1000000000 --save locked/games",
        "site -o locked/site",
        "serve --no-browser --port 0 --data locked",
    ],
)
def test_a_folder_that_cannot_be_written_is_refused_at_once(run, line):
    assert re.fullmatch(r"Error: cannot .*locked.*: Access is denied\n", run("locked", line).stderr)


def test_the_port_opens_again_after_a_failed_accept(tmp_path):
    def answers():
        with suppress(OSError):
            return Device(server.url).get("/healthz").status == 200

    with Server(tmp_path / "data", program=like_windows("proactor")) as server:
        assert listens("127.0.0.1", server.port)  # and so closes it
        wait_until(answers, seconds=20)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.output


def test_a_script_is_served_as_one_whatever_the_registry_says(tmp_path):
    with Server(tmp_path / "data", program=like_windows("registry")) as server:
        script = Device(server.url).get("/assets/any/js/front.js")
    assert script.headers["Content-Type"].startswith("text/javascript")


def test_the_table_needs_no_library_that_windows_on_arm_lacks(tmp_path):
    with Server(tmp_path / "data", program=like_windows("on_arm")) as server:
        Device(server.url).assert_is_served_a_game()


def test_ctrl_c_in_play_py_lets_the_command_finish_its_report():
    command = "import time\ntry: print(flush=True); time.sleep(60)\n"
    command += "except KeyboardInterrupt: time.sleep(1); print('report'); exit(130)"
    play = "import sys; from scripts.launching import hand_over; sys.platform = 'win32'\n"
    play += f"hand_over([sys.executable, '-c', {command!r}])"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", play], cwd=HERE.parents[1], start_new_session=True, **pipes
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a console does
        assert (process.stdout.read(), process.wait()) == ("report\n", 130)
