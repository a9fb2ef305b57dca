"""Runs inside Pyodide while the site is built, and packs only the modules that the game imports.

stdlib.zip    the standard library
game.zip      this package and its small dependencies
thinking.zip  NumPy and the networks, which only `hard` and the coach need

They hold bytecode, since compiling the sources would be most of a browser's start.
"""

import ast
import io
import marshal
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SCRATCH: Final = Path("/scratch")
LIB: Final = SCRATCH / "lib"
ENTRIES: Final = ("timebandits.site.browser.host", "timebandits.site.browser.jobs")
# Python and NumPy import these at their first use.
LATE: Final = (
    *(f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "unicode_escape")),
    *(f"encodings.utf_{name}" for name in ("8_sig", "16", "16_be", "16_le")),
    *("_strptime", "datetime", "importlib.readers", "importlib.resources._adapters"),
    *("numpy.ma", "numpy.rec", "pyodide.ffi.wrappers"),
)


def import_everything() -> None:
    """Also what the package imports inside functions, unless that is not for browsers."""
    for name in (*ENTRIES, *LATE):
        import_module(name)
    followed: set[str] = set()
    while ours := {name for name in sys.modules if name.startswith("timebandits")} - followed:
        followed |= ours
        for name in ours:
            for imported in _imports(Path(str(sys.modules[name].__file__)).read_text("utf-8")):
                with suppress(ModuleNotFoundError):
                    import_module(imported)


def _imports(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
    yield from (f"numpy.{name}" for name in re.findall(r"\bnp\.(\w+)\.", source))


def _bytecode(name: str, source: bytes) -> bytes:
    if not name.startswith("timebandits"):
        return _marshalled(compile(source, name, "exec", dont_inherit=True, optimize=2))
    tree = ast.parse(source)
    # Uncompiled, i64(x) is only a slow way to say int(x), and the bots say it millions of times.
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name("i64" | "u64" | "u8") as function):
                function.id = "int"
    return _marshalled(compile(tree, name, "exec", dont_inherit=True, optimize=0))


def _marshalled(code: CodeType) -> bytes:
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _packed(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes, so a new release keeps what has not changed."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                name, data = f"{name}c", _bytecode(name, data)
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)
    return packed.getvalue()


def main() -> None:
    sys.path.append(str(LIB))
    import_everything()
    loaded = {Path(getattr(each, "__file__", None) or "") for each in list(sys.modules.values())}
    data = {path for path in LIB.glob("timebandits/**/*.*") if path.suffix != ".py"}
    game: dict[str, bytes] = {}
    thinking: dict[str, bytes] = {}
    for path in loaded | data:
        if path.is_relative_to(LIB):
            name = path.relative_to(LIB).as_posix()
            heavy = name.startswith(("numpy", "threadpoolctl")) or name.endswith(".npz")
            (thinking if heavy else game)[name] = path.read_bytes()
    (installed,) = (Path(each) for each in sys.path if each.endswith(".zip"))
    with ZipFile(installed) as whole:
        stdlib = {name: whole.read(name) for name in whole.namelist() if installed / name in loaded}
    with ZipFile(SCRATCH / "archives.zip", "w") as archives:
        for name, files in {"stdlib": stdlib, "game": game, "thinking": thinking}.items():
            archives.writestr(f"{name}.zip", _packed(files))


if __name__ == "__main__":
    main()
