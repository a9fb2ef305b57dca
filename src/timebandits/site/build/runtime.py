"""What the browser needs to run the game's Python: Pyodide, and the archives that it imports."""

import shutil
import time
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final
from zipfile import ZipFile, is_zipfile

from filelock import FileLock

from timebandits.files import replace
from timebandits.site.build.downloads import (
    PYODIDE,
    WHEELS,
    cache_folder,
    downloaded,
    node_program,
    npm_files,
    run,
)

# packing.py says what is in each.
ARCHIVES: Final = ("stdlib.gzip", "game.xz", "thinking.xz", "networks.zip")
PYODIDE_FILES: Final = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")

_HERE: Final = Path(__file__).parent
_PACKAGE: Final = _HERE.parent.parent
_NOT_FOR_BROWSERS: Final = {
    "adapters",
    "cli",
    "lab",
    "printing",
    "terminal",
    "web",
    "build",
    "static",
    "service_worker",
}
_PACKERS: Final = ("packing.py", "packing.mjs")
_KEPT_SECONDS: Final = 24 * 3600
_SOURCES: Final = {".py", ".json", ".svg", ".npz", ".toml"}
_FONT_PACKAGES: Final = ("fontpkg_alegreya_sans", "fontpkg_cinzel")  # art/ imports them


def pyodide_files(*names: str) -> dict[str, bytes]:
    return npm_files(PYODIDE, *names)


def archives() -> dict[str, bytes]:
    """Packing takes a while, so its result is kept for as long as its inputs stay the same."""
    sources = _sources()
    inputs = (PYODIDE, WHEELS, sources, [(_HERE / name).read_bytes() for name in _PACKERS])
    kept = cache_folder() / f"bytecode-{sha256(repr(inputs).encode()).hexdigest()[:16]}.zip"
    with FileLock(kept.with_suffix(".lock")):
        if not is_zipfile(kept):
            _pack(sources, kept)
        with ZipFile(kept) as packed:
            found = {name: packed.read(name) for name in ARCHIVES}
    for old in kept.parent.glob("bytecode-*"):
        with suppress(OSError):  # another build may be tidying too
            if old.stem != kept.stem and time.time() - old.stat().st_mtime > _KEPT_SECONDS:
                old.unlink()
    return found


def _sources() -> dict[str, bytes]:
    sources = {}
    for path in sorted(_PACKAGE.rglob("*")):
        name = path.relative_to(_PACKAGE.parent)
        if path.suffix in _SOURCES and _NOT_FOR_BROWSERS.isdisjoint(name.parts):
            sources[name.as_posix()] = path.read_bytes()
    for package in _FONT_PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        sources[f"{package}/__init__.py"] = Path(spec.origin).read_bytes()
    return sources


def _pack(sources: dict[str, bytes], target: Path) -> None:
    """Only Pyodide's own Python can write its bytecode, so Node.js runs that."""
    node = node_program("node")
    files = {f"lib/{name}": data for name, data in sources.items()}
    files |= pyodide_files(*PYODIDE_FILES, "python_stdlib.zip", "pyodide-lock.json")
    with TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch)
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for pin in WHEELS:
            with ZipFile(downloaded(pin)) as wheel:
                wheel.extractall(folder / "lib")
        for script in _PACKERS:
            shutil.copy(_HERE / script, folder)
        run([node, "packing.mjs"], folder, "compile the game for the browser")
        replace(folder / "archives.zip", target)
