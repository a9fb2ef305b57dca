"""Every file of the site, by its path.

All that a page loads is under files/, in a folder named for a hash of its contents. So a page can
name the files of its own release only, and a new release keeps those that have not changed.
"""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Final

from msgspec import json

from timebandits.engine import Rules
from timebandits.engine.rules.data import rules_to_data
from timebandits.protocol.rules import rule_sets, rules_in_words
from timebandits.site.browser.host import BuiltWith
from timebandits.site.build import compiler, runtime
from timebandits.site.build.friends import Friends, friends_scripts
from timebandits.site.build.greeting import first_hello
from timebandits.site.build.licences import licences
from timebandits.site.build.pages import OWN, PAGES, pages
from timebandits.web import page

FILES: Final = "files"
SERVICE_WORKER: Final = "service-worker.js"
_UP: Final = "../../../../"  # from a script to the top of the site


def release(
    rules: Rules,
    pace: float = 1.0,
    source: str | None = None,
    engine: compiler.Engine | None = None,
    friends: Friends | None = None,
    public: str = "",
) -> dict[str, bytes]:
    """In the order for writing: nothing comes before what it names."""
    pyodide = _hashed(runtime.pyodide_files(*runtime.PYODIDE_FILES))
    files = dict(pyodide)
    settings = json.encode(BuiltWith(rules_to_data(rules), dict(rules.pictures), pace))
    archives = runtime.archives((engine or compiler.engine()).files)
    for name, data in (archives | {"settings.json": settings}).items():
        files |= _hashed({name: data})

    assets = _static(page.STATIC) | _static(OWN / "static")
    assets |= friends_scripts()
    assets |= {name: draw().encode() for name, draw in page.PICTURES.items()}
    assets["style.css"] = page.stylesheet().encode() + (OWN / "static/css/site.css").read_bytes()
    assets["workshop.css"] = (OWN / "static/css/workshop.css").read_bytes()
    assets["rules.json"] = json.encode(rules_in_words(next(iter(rule_sets(rules).values()))))
    assets["licences.txt"] = licences()
    assets["js/site/release.js"] = _release_script(files, settings.decode(), friends)
    assets["js/workers/pyodide.js"] = _pyodide_script(_folder_of(pyodide))

    # The pages name the folder that holds their copies, so its hash is of pages that name none.
    folder = _folder_of(_hashed(assets | pages("", assets, rules, source, friends, public)))
    top = pages(folder, assets, rules, source, friends, public)
    copies = {name: f"{folder}/{Path(name).stem}.txt" for name in PAGES}
    files |= {f"{folder}/{name}": data for name, data in assets.items()}
    files |= {copies[name]: data for name, data in top.items()}
    top[SERVICE_WORKER] = _service_worker(files, copies)
    fixed = {path.name: path.read_bytes() for path in sorted((OWN / "top").iterdir())}
    return files | fixed | top


def _static(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*.*") if path.suffix not in (".css", ".ts"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _hashed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    digests = [(name, sha256(data).digest()) for name, data in files.items()]
    folder = sha256(repr(digests).encode()).hexdigest()[:12]
    return {f"{FILES}/{folder}/{name}": data for name, data in files.items()}


def _folder_of(hashed: Mapping[str, bytes]) -> str:
    return "/".join(next(iter(hashed)).split("/")[:2])


def _release_script(python: Mapping[str, bytes], settings: str, friends: Friends | None) -> bytes:
    large = {Path(path).name: {"path": path, "size": len(data)} for path, data in python.items()}
    calling = friends and friends.for_the_page()
    facts = json.encode({"hello": first_hello(settings), "large": large, "friends": calling})
    return (
        f'export const ROOT = new URL("{_UP}", import.meta.url);\n'
        'export const ASSETS = new URL("../../", import.meta.url);\n'
        f"export const release = {facts.decode()};\n"
    ).encode()


def _pyodide_script(folder: str) -> bytes:
    """With no packages in its lock file, Pyodide has nothing to look for elsewhere."""
    (lock,) = runtime.pyodide_files("pyodide-lock.json").values()
    emptied = json.encode(json.decode(lock) | {"packages": {}})
    return (
        f'import "{_UP}{folder}/pyodide.asm.mjs";\n'
        f'export {{ loadPyodide }} from "{_UP}{folder}/pyodide.mjs";\n'
        f"export const lockFileContents = {emptied.decode()};\n"
    ).encode()


def _service_worker(files: Mapping[str, bytes], copies: Mapping[str, str]) -> bytes:
    # Some hosts drop ".html" from an address.
    addresses = {"": copies["index.html"], **copies}
    addresses |= {name.removesuffix(".html"): copy for name, copy in copies.items()}
    facts = {"files": {path: len(data) for path, data in files.items()}, "pages": addresses}
    script = OWN / "service_worker" / SERVICE_WORKER
    return b"const RELEASE = " + json.encode(facts) + b";\n\n" + script.read_bytes()
