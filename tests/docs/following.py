"""Following a docs page as a reader would."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def steps(page, folder):
    """Saves each block that opens with `# name.ext`, and yields the rest as Python's arguments."""
    text = (DOCS / page).read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if named := re.match(r"# (\w+\.\w+)\n", block):
            (folder / named[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            yield ["-c", block]
        else:
            yield from (["-m", *shlex.split(line, comments=True)] for line in block.splitlines())


def with_options(arguments, values):
    """The same command with other values for these options."""
    return [values.get(before, it) for before, it in zip(["", *arguments], arguments, strict=False)]


def output_of(arguments, folder):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
