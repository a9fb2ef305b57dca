"""A fresh clone, and ways to run things in it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts.compiling import NOT_SOURCE
from scripts.environment import find_python

ROOT = Path(__file__).parents[2]
posix_only = pytest.mark.skipif(os.name != "posix", reason="its compilers are shell scripts")
# Unoptimised, since what is tested is that it builds. check.py builds the quick one.
COMPILERS = {
    "working": 'exec cc "$@" -O0',
    "fussy": 'exec cc -Wextra "$@" -O0',
    "missing": "exit 127",
    "failing": 'case "$*" in *engine/view.c*) exit 1;; esac; exec cc "$@" -O0',  # when nearly done
}


def run(*command, cwd, typed="", **variables):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    environment |= {"TIMEBANDITS_DATA": str(cwd / "data"), **variables}
    done = subprocess.run(
        command, cwd=cwd, env=environment, input=typed, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def interpreter(version):
    return find_python(version) or pytest.skip(f"no Python {version} here")


def compiler(kind, folder):
    script = folder / f"{kind}-cc"
    script.write_text(f"#!/bin/sh\n{COMPILERS[kind]}\n")
    script.chmod(0o755)
    return str(script)


def clone(folder):
    """A repository of the project's files as they stand, with nothing built."""
    for name in ("src", "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=NOT_SOURCE)
    for name in ("pyproject.toml", "setup.py", "play.py", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "Copy", cwd=folder)
    return folder
