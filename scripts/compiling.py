"""Compiles the engine for play.py, as a wheel that is kept until its sources change."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.environment import ROOT, SETTINGS, Environment, digest

PLAYING = Environment(".venv")
EXTENSIONS = (".so", ".pyd")
NOT_SOURCE = shutil.ignore_patterns("__pycache__", "*.egg-info", *(f"*{it}" for it in EXTENSIONS))
_FOLDER = PLAYING.folder / "engine"
LOG = _FOLDER / "compiling.log"
_BUILD_FILES = ("pyproject.toml", "setup.py")


def fingerprint() -> str:
    """Of all that the compiled modules are made from."""
    sources = [ROOT / path for path in SETTINGS["tool"]["timebandits"]["compiled"]]
    return digest(files=[*sources, *(ROOT / name for name in _BUILD_FILES)])


def kept_wheel() -> Path:
    return _FOLDER / f"{fingerprint()}.whl"


def compile_now() -> None:
    subprocess.call([PLAYING.python, "-m", "scripts.compiling"], cwd=ROOT, stdin=subprocess.DEVNULL)


def compile_in_background() -> None:
    """It outlives a short game, and Ctrl-C does not reach it."""
    windows = ("CREATE_NO_WINDOW", "IDLE_PRIORITY_CLASS")
    subprocess.Popen(
        [PLAYING.python, "-m", "scripts.compiling", "--gently"],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=sum(getattr(subprocess, flag, 0) for flag in windows),
    )


def _build(wheel: Path) -> None:
    """From a copy, so that nothing is left in the checkout."""
    with TemporaryDirectory() as folder, LOG.open("wb") as log:
        shutil.copytree(ROOT / "src", Path(folder, "src"), ignore=NOT_SOURCE)
        for name in (*_BUILD_FILES, "README.md"):
            shutil.copy(ROOT / name, folder)
        pip = [sys.executable, "-m", "pip", "wheel", "--verbose", "--no-deps", "."]
        if subprocess.call(pip, cwd=folder, stdout=log, stderr=log) == 0:
            for old in _FOLDER.glob("*.whl"):
                old.unlink()
            (built,) = Path(folder).glob("*.whl")
            Path(shutil.move(built, wheel.with_suffix(".draft"))).replace(wheel)


def _main(gently: bool) -> None:
    from filelock import FileLock  # this runs in the environment

    if gently and sys.platform != "win32":
        os.nice(19)
    _FOLDER.mkdir(exist_ok=True)
    with FileLock(_FOLDER / "lock"):
        if not kept_wheel().exists():
            _build(kept_wheel())


if __name__ == "__main__":
    try:
        _main("--gently" in sys.argv)
    except KeyboardInterrupt:
        sys.exit(1)
