"""A virtual environment for this checkout. Needs the standard library alone."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PYTHONS = ("3.11", "3.14")  # the oldest and the newest, which the tests install on


def find_python(version: str) -> str | None:
    if sys.version.startswith(f"{version}."):
        return sys.executable
    if not (name := shutil.which(f"python{version}")):
        return None
    # PYENV_VERSION lets pyenv's stand-ins answer for versions that are not its default.
    asking = [name, "-c", "import sys; print(sys.executable)"]
    variables = os.environ | {"PYENV_VERSION": version}
    found = subprocess.run(asking, env=variables, capture_output=True, text=True)
    return found.stdout.strip() or None


def digest(*facts: object, files: Iterable[Path] = ()) -> str:
    return sha256(repr([*facts, *map(Path.read_bytes, files)]).encode()).hexdigest()[:16]


class Environment:
    def __init__(self, name: str) -> None:
        self.folder = ROOT / name
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")
        self._stamp = self.folder / "installed"

    def holds(self, contents: str) -> bool:
        """Whether these `contents` were recorded last, here and under this Python."""
        return (
            self._is_this_python()
            and self._stamp.exists()
            and self._stamp.read_text("ascii") == digest(ROOT, contents)
        )

    def install(self, *pip_arguments: str) -> None:
        print(f"Setting up {self.folder.name}...", file=sys.stderr, flush=True)
        self._stamp.unlink(missing_ok=True)
        # Without `clear`, venv keeps its links to another Python, and that one's packages.
        clear = not self._is_this_python()
        pip = [self.python, "-m", "pip", "install", "--quiet", "--no-compile", "--prefer-binary"]
        try:
            if clear or not any(self.programs.glob("pip*")):
                venv.create(self.folder, clear=clear, with_pip=True, symlinks=os.name != "nt")
            subprocess.check_call(
                [*pip, "--disable-pip-version-check", *pip_arguments], cwd=ROOT, stdout=sys.stderr
            )
        except OSError as error:
            sys.exit(f"Cannot set up {self.folder}: {error.strerror or error}.")
        except subprocess.CalledProcessError:
            sys.exit("The set-up failed: see the message above. It needs the internet.")

    def record(self, contents: str) -> None:
        self._stamp.write_text(digest(ROOT, contents), "ascii")

    def _is_this_python(self) -> bool:
        try:
            lines = (self.folder / "pyvenv.cfg").read_text("utf-8").splitlines()
        except OSError:
            return False
        made = {key: value for key, _, value in (line.partition(" = ") for line in lines)}
        version = made.get("version", made.get("version_info", ""))  # the second is uv's
        return (
            version.startswith("{}.{}.".format(*sys.version_info))
            and self.python.exists()
            and Path(made.get("home", "")).is_dir()  # on Windows `python` is no link
        )
