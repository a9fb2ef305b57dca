"""What play.py does: the libraries at once, and the compiled engine when it is needed or ready."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from scripts import compiling
from scripts.compiling import EXTENSIONS, NOT_SOURCE, PLAYING
from scripts.environment import ROOT, SETTINGS, digest

NEED_SPEED = {"simulate", "sweep", "arena"}
LAST_LONG = {"serve", "play"}
_COPIES_KEPT = 5  # older ones may still be running


def launch(arguments: list[str]) -> None:
    libraries = SETTINGS["project"]["dependencies"]
    if not PLAYING.holds(digest(libraries)):
        PLAYING.install(*libraries)
        PLAYING.record(digest(libraries))
    command = None if {"-h", "--help"} & set(arguments) else [*arguments, "serve"][0]
    package = _package(_engine(command))
    if command in NEED_SPEED and not any(package.rglob("compiled__mypyc.*")):
        _say(
            "The engine is not compiled, so this is many times slower. To cure that, install a C "
            f"compiler and delete {PLAYING.folder}."
        )
    # An empty part would stand for the current folder.
    path = os.pathsep.join(filter(None, [str(package), os.environ.get("PYTHONPATH")]))
    extras = json.dumps(SETTINGS["project"]["optional-dependencies"])
    program = "py play.py" if sys.platform == "win32" else "python3 play.py"
    os.environ.update(PYTHONPATH=path, TIMEBANDITS_EXTRAS=extras, TIMEBANDITS_PROGRAM=program)
    hand_over([str(PLAYING.python), "-P", "-m", "timebandits", *arguments])


def hand_over(command: list[str]) -> None:
    if sys.platform != "win32":
        os.execv(command[0], command)
    # There, exec would give the console back to the shell at once. Ctrl-C reaches the command too,
    # which may have a report to finish.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _engine(command: str | None) -> Path | None:
    wheel = compiling.kept_wheel()
    if os.environ.get("TIMEBANDITS_INTERPRETED"):
        return None
    if not wheel.exists() and command in NEED_SPEED:
        _say("Compiling the engine, which takes a minute or so, once...")
        compiling.compile_now()
        if not wheel.exists():
            _say(f"That failed: see {compiling.LOG}.")
    elif not wheel.exists() and command in LAST_LONG:
        _say("Compiling the engine in the background, for quicker bots and hints next time.")
        compiling.compile_in_background()
    return wheel if wheel.exists() else None


def _package(wheel: Path | None) -> Path:
    """A copy of the source as it stands, with the wheel's compiled modules.

    Compiled and interpreted modules cannot be mixed, so a running copy must never change.
    """
    source, copies = ROOT / "src", PLAYING.folder / "copies"
    files = sorted(path for path in source.rglob("*.*") if "__pycache__" not in path.parts)
    copy = copies / digest(wheel, [(path, path.stat().st_mtime_ns) for path in files])
    if not copy.exists():
        draft = copy.with_suffix(f".{os.getpid()}")
        shutil.copytree(source, draft, ignore=NOT_SOURCE)
        if wheel:
            with ZipFile(wheel) as built:
                built.extractall(draft, [it for it in built.namelist() if it.endswith(EXTENSIONS)])
        with suppress(OSError):  # another start was quicker, or a virus scanner holds a file
            draft.rename(copy)
        copy = copy if copy.exists() else draft
    os.utime(copy)
    for old in sorted(copies.iterdir(), key=os.path.getmtime)[:-_COPIES_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return copy


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
