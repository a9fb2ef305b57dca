"""Set up the tests in .venv-check if need be, and run them.

python3 check.py            ruff, mypy, import-linter, the page's checks and every test
python3 check.py --quick    the tests of the rules, in seconds
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.compiling import EXTENSIONS, fingerprint
from scripts.environment import PYTHONS, ROOT, SETTINGS, Environment, digest, find_python

RULE_TOPICS = "cards abilities dangers turn rulings winner house_rules library"
RULE_TESTS = [f"tests/engine/test_{topic}.py" for topic in RULE_TOPICS.split()]
# Each program that the page's checks and tests run, and its Debian package.
PROGRAMS = {
    "npm": "npm",
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "dbus-run-session": "dbus",
    "dbus-launch": "dbus-x11",
}


def prepared() -> Path:
    """The folder of the environment's programs. The checkout is compiled in place."""

    def compiled() -> list[Path]:
        return sorted(path for path in (ROOT / "src").rglob("*") if path.suffix in EXTENSIONS)

    def contents() -> str:
        return digest(fingerprint(), compiled(), files=[ROOT / "constraints.txt"])

    environment = Environment(".venv-check")
    if not environment.holds(contents()):
        for stale in compiled():  # it would hide its source
            stale.unlink()
        environment.install("-c", "constraints.txt", "-e", ".[dev]")
        environment.record(contents())
    return environment.programs


def install_pytorch(programs: Path) -> None:
    """For the smoke run of training/. It is large, so --quick goes without."""
    train = SETTINGS["project"]["optional-dependencies"]["train"]
    pip = [programs / "python", "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.check_call([*pip, "-c", "constraints.txt", *train], cwd=ROOT)


def other_pythons() -> list[str]:
    """The folders of those that had to be fetched. Without micromamba, their tests are skipped."""
    folders = []
    for version in PYTHONS:
        folder = ROOT / f".venv-python{version}"
        if not find_python(version) and (micromamba := shutil.which("micromamba")):
            if not folder.exists():
                create = ["create", "--quiet", "--yes", "--channel", "conda-forge"]
                subprocess.check_call([micromamba, *create, "-p", folder, f"python={version}"])
            folders.append(str(folder / "bin"))
    return folders


def install_programs(programs: Path) -> None:
    """Where Firefox or WebKit cannot be had, their tests are skipped."""
    missing = [package for program, package in PROGRAMS.items() if not shutil.which(program)]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for package in missing:
            subprocess.call(["apt-get", "install", "-y", "-qq", package], env=quietly)
    if not shutil.which("chromium"):
        subprocess.check_call([programs / "playwright", "install", "chromium"])
    npm = shutil.which("npm") or sys.exit("The page's checks need Node.js: please install it.")
    subprocess.check_call([npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--quick"]):
        sys.exit(__doc__)
    programs = prepared()
    path = [str(programs), os.environ["PATH"]]
    if arguments:
        steps = [["pytest", "-q", *RULE_TESTS]]
    else:
        install_pytorch(programs)
        install_programs(programs)
        path += other_pythons()
        steps = [
            ["ruff", "check"],
            ["ruff", "format", "--check"],
            *(["mypy", "--platform", system] for system in ("linux", "win32", "darwin")),
            ["lint-imports"],
            ["python", "scripts/check_page.py"],
            ["pytest", "-q", "-n", "3", "--dist", "worksteal"],  # browser tests wait a lot
        ]
    # The tests start hundreds of processes, which would each compile the same source.
    environment = os.environ | {"PATH": os.pathsep.join(path), "PYTHONDONTWRITEBYTECODE": ""}
    for program, *options in steps:
        if status := subprocess.call([programs / program, *options], cwd=ROOT, env=environment):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
