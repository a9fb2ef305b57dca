import subprocess
import sys

HEAVY = {
    "numpy",
    "rich",
    "msgspec",
    "starlette",
    "uvicorn",
    "jinja2",
    "typst",
    "asyncio",
    "sqlite3",
}


def test_help_lists_the_commands_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "timebandits", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & HEAVY
    for name in (
        "serve",
        "play",
        "replay",
        "review",
        "rules",
        "cards",
        "print",
        "simulate",
        "arena",
    ):
        assert f"\n  {name} " in done.stdout
