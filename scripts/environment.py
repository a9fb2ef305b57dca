"""A virtual environment with this checkout installed. Needs the standard library alone."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = ("pyproject.toml", "setup.py", "constraints.txt")


def prepared(name: str, *pip_arguments: str) -> Path:
    """The folder of the environment's programs, installing first if anything has changed."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Time Bandits needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    folder = ROOT / name
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    stamp = folder / "installed"
    if not stamp.exists() or stamp.read_text() != _fingerprint():
        print(f"Setting up {name}, which takes a minute or two...", file=sys.stderr, flush=True)
        stamp.unlink(missing_ok=True)
        for stale in _compiled():
            stale.unlink()
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        pip = [programs / "python", "-m", "pip", "install", "--quiet", "--no-compile"]
        if subprocess.call([*pip, *pip_arguments], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The set-up failed: see the message above.")
        stamp.write_text(_fingerprint())
    return programs


def _compiled() -> list[Path]:
    return [path for path in (ROOT / "src").rglob("*") if path.suffix in (".so", ".pyd")]


def _fingerprint() -> str:
    """Of all that an install depends on. Source that is not compiled is read in place."""
    sources = [path.with_name(path.name.split(".")[0] + ".py") for path in sorted(_compiled())]
    digest = hashlib.sha256(f"{ROOT} {sys.version}".encode())
    for path in [*(ROOT / name for name in SETTINGS), *filter(Path.exists, sources)]:
        digest.update(path.read_bytes())
    return digest.hexdigest()
