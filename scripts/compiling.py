"""Compiles the engine for play.py, as a wheel that is kept until its sources change."""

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
_COMMAND = (PLAYING.python, "-m", "scripts.compiling")
_BUILD_FILES = ("pyproject.toml", "setup.py")


def fingerprint() -> str:
    """Of all that the compiled modules are made from."""
    sources = [ROOT / path for path in SETTINGS["tool"]["timebandits"]["compiled"]]
    return digest(files=[*sources, *(ROOT / name for name in _BUILD_FILES)])


def kept_wheel() -> Path:
    return _FOLDER / f"{fingerprint()}.whl"


def compile_now() -> None:
    subprocess.call(_COMMAND, cwd=ROOT, stdin=subprocess.DEVNULL)


def compile_in_background() -> None:
    """It outlives a short game, and Ctrl-C does not reach it."""
    subprocess.Popen(
        _COMMAND,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # the same, on Windows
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


def _main() -> None:
    from filelock import FileLock  # this runs in the environment

    _FOLDER.mkdir(exist_ok=True)
    with FileLock(_FOLDER / "lock"):
        if not kept_wheel().exists():
            _build(kept_wheel())


if __name__ == "__main__":
    try:
        _main()
    except KeyboardInterrupt:
        sys.exit(1)
