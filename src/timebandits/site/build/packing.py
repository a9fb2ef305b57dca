"""Runs inside Pyodide while the site is built, and packs only the modules that the game imports.

stdlib.gzip   the standard library, which the browser unpacks, since Python needs it to start
game.xz       this package and its small dependencies
thinking.xz   NumPy, which only `hard` and the coach need
networks.zip  their networks, which cannot be made smaller

Each is a zip, compressed as a whole, which is smaller than file by file. They hold bytecode, since
compiling the sources would be most of a browser's start.
"""

import ast
import io
import lzma
import marshal
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Final
from zipfile import ZipFile, ZipInfo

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
    for node in ast.walk(tree):
        _in_plain_python(node)
    ast.fix_missing_locations(tree)
    return _marshalled(compile(tree, name, "exec", dont_inherit=True, optimize=0))


def _in_plain_python(node: ast.AST) -> None:
    """The types that make compiled code fast are slow uncompiled, and the bots use them most."""
    match node:
        case ast.Assign([ast.Subscript()], ast.Call(ast.Name("u8"), [byte])):
            node.value = byte
        case ast.Call(ast.Name("i64" | "u64" | "u8")):
            node.func = ast.Name("int", ast.Load())
        case ast.Call(ast.Subscript(ast.Name("vec"), ast.Name(item)), [_]):  # an empty one may grow
            node.func = ast.Name("bytearray" if item == "u8" else "list", ast.Load())


def _marshalled(code: CodeType) -> bytes:
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _packed(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes, so a new release keeps what has not changed."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                name, data = f"{name}c", _bytecode(name, data)
            archive.writestr(ZipInfo(name), data)
    return packed.getvalue()


def main() -> None:
    sys.path.append(str(LIB))
    import_everything()
    loaded = {Path(getattr(each, "__file__", None) or "") for each in list(sys.modules.values())}
    data = {path for path in LIB.glob("timebandits/**/*.*") if path.suffix != ".py"}
    game: dict[str, bytes] = {}
    thinking: dict[str, bytes] = {}
    networks: dict[str, bytes] = {}
    for path in loaded | data:
        if path.is_relative_to(LIB):
            name = path.relative_to(LIB).as_posix()
            code = thinking if name.startswith(("numpy", "threadpoolctl")) else game
            (networks if name.endswith(".npz") else code)[name] = path.read_bytes()
    (installed,) = (Path(each) for each in sys.path if each.endswith(".zip"))
    with ZipFile(installed) as whole:
        stdlib = {name: whole.read(name) for name in whole.namelist() if installed / name in loaded}
    with ZipFile(SCRATCH / "archives.zip", "w") as archives:
        # Not .gz, which some hosts take to mean that the browser should unpack it on arrival.
        archives.writestr("stdlib.gzip", zlib.compress(_packed(stdlib), 9, wbits=31))
        archives.writestr("game.xz", lzma.compress(_packed(game)))
        archives.writestr("thinking.xz", lzma.compress(_packed(thinking)))
        archives.writestr("networks.zip", _packed(networks))


if __name__ == "__main__":
    main()
