"""The server's two pages, with what the site adds to them."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Final

from timebandits.web import page

OWN: Final = Path(__file__).parent.parent
PAGES: Final = {"index.html": "front", "table.html": "table"}


def pages(folder: str, assets: Mapping[str, bytes], source: str | None) -> dict[str, bytes]:
    """`folder` is where the assets are."""
    scripts = {name: data.decode() for name, data in assets.items() if name.endswith(".js")}
    own = scripts | own_templates(source)
    return {name: page.html(kind, folder, "./", own=own).encode() for name, kind in PAGES.items()}


def own_templates(source: str | None = None) -> dict[str, str]:
    """`source` is the address of the project, if it has one."""
    address = escape(source or "").replace("{", "%7B")
    project = f'<a href="{address}">this project</a>' if source else "this project"
    templates = {path.name: path.read_text("utf-8") for path in (OWN / "templates").iterdir()}
    return templates | {"source.html": project}
