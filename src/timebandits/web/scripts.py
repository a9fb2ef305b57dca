"""A page's modules joined into one script, since a phone pays for each round trip.

They then share one scope, so no two may use the same top-level name: the browser would refuse the
script. An import is `import { a, b } from "./c.js";` or `import "./c.js";`.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

_IMPORT: Final = re.compile(r'^import (?:\{[\w\s,$]*\} from )?"(\..+)";\n', re.MULTILINE)


def joined(entry: Path) -> str:
    return "\n".join(_in_running_order(entry.resolve(), set()))


def _in_running_order(module: Path, seen: set[Path]) -> Iterator[str]:
    if module in seen:
        return
    seen.add(module)
    source = module.read_text("utf-8")
    for imported in _IMPORT.findall(source):
        yield from _in_running_order((module.parent / imported).resolve(), seen)
    yield _IMPORT.sub("", source)
