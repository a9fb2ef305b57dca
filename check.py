"""Set up the tests in .venv-check if need be, and run them.

python3 check.py               ruff, mypy, import-linter, the page's checks and the tests
python3 check.py --quick       the tests of the rules, in seconds
python3 check.py --release     everything, with each kind of install, training and the benchmarks
python3 check.py ARGUMENTS     pytest alone, as in: python3 check.py tests/server -k lobby
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from scripts.compiling import EXTENSIONS, fingerprint
from scripts.environment import PYTHONS, ROOT, SETTINGS, Environment, digest, find_python

RULE_TOPICS = "cards abilities dangers turn rulings winner house_rules library"
RULE_TESTS = [f"tests/engine/test_{topic}.py" for topic in RULE_TOPICS.split()]
# A cache for each system, or each would throw away the last one's.
MYPY, *MYPY_ELSEWHERE = (
    ["mypy", "--platform", system, "--cache-dir", f".mypy_cache/{system}"]
    for system in ("linux", "win32", "darwin")
)
LINTERS = [
    MYPY,
    ["python", "scripts/check_page.py"],
    ["lint-imports"],
    ["ruff", "check"],
    ["ruff", "format", "--check"],
]
CORES = os.cpu_count() or 1
WORKERS = min(CORES + 2, 8)  # browser tests wait a lot
PYTEST = ["pytest", "-q", "-n", str(WORKERS), "--dist", "worksteal"]
# Each program that the page's checks and tests run, and its Debian package.
PROGRAMS = {
    "npm": "npm",
    "chromium": "chromium",
    "chromium-headless-shell": "chromium-headless-shell",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "dbus-run-session": "dbus",
    "dbus-launch": "dbus-x11",
    "nginx": "nginx-light",
    "openssl": "openssl",
    "turnserver": "coturn",
    "ip": "iproute2",
    "nft": "nftables",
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
    """For the smoke run of training/. It is large, so only --release has it."""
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
    """Where a program cannot be had, the tests that need it are skipped."""
    missing = [package for program, package in PROGRAMS.items() if not shutil.which(program)]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for package in missing:
            subprocess.call(["apt-get", "install", "-y", "-qq", package], env=quietly)
    if not shutil.which("chromium"):
        subprocess.check_call([programs / "playwright", "install", "chromium"])
    npm = shutil.which("npm") or sys.exit("The page's checks need Node.js: please install it.")
    wanted, held = ROOT / "package-lock.json", ROOT / "node_modules/.installed-from"
    if not held.exists() or held.read_bytes() != wanted.read_bytes():
        subprocess.check_call([npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT)
        shutil.copy(wanted, held)


def switch_less_often() -> None:
    """Browsers' threads wake each other all the time. Letting each finish saves a seventh."""
    with suppress(AttributeError, OSError):  # Linux alone has it, and a sandbox may refuse
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def run(command: list[str], programs: Path, **options: Any) -> subprocess.CompletedProcess[bytes]:
    program, *arguments = command
    return subprocess.run([programs / program, *arguments], cwd=ROOT, **options)


def lint(programs: Path, linters: list[list[str]]) -> int:
    """Side by side, and each one's findings in one piece."""
    quietly = partial(run, programs=programs, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    status = 0
    with ThreadPoolExecutor(CORES) as threads:
        for done in threads.map(quietly, linters):
            sys.stdout.buffer.write(done.stdout)
            sys.stdout.flush()
            status = status or done.returncode
    return status


def main(arguments: list[str]) -> int:
    if {"-h", "--help"} & {*arguments}:
        print(__doc__)
        return 0
    programs = prepared()
    os.environ["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
    # The tests start hundreds of processes, which would each compile the same source.
    os.environ["PYTHONDONTWRITEBYTECODE"] = ""
    if "--quick" in arguments:
        arguments.remove("--quick")
        return run(["pytest", "-q", *RULE_TESTS, *arguments], programs).returncode
    install_programs(programs)
    linters = LINTERS
    if "--release" in arguments:
        install_pytorch(programs)
        linters = [*MYPY_ELSEWHERE, *LINTERS]
    if arguments in ([], ["--release"]) and (status := lint(programs, linters)):
        return status
    os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], *other_pythons()])
    switch_less_often()
    return run([*PYTEST, *arguments], programs).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
