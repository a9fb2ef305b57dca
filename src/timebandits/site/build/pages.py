"""The server's two pages, with what the site adds to them, and the workshop."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from timebandits.engine import Rules
from timebandits.site.build.friends import Friends
from timebandits.web import page

OWN: Final = Path(__file__).parent.parent
PAGES: Final = {"index.html": "front", "table.html": "table", "workshop.html": "workshop"}


def pages(
    folder: str,
    assets: Mapping[str, bytes],
    rules: Rules,
    source: str | None,
    friends: Friends | None,
    public: str,
) -> dict[str, bytes]:
    """`folder` has the assets. `source` and `public` are the project's address and the site's."""
    scripts = {name: data.decode() for name, data in assets.items() if name.endswith(".js")}
    own = scripts | own_templates()
    facts = {"source": source, "broker": friends and friends.broker_origin, "public": public}
    return {
        name: page.html(kind, folder, "index.html", (), own, rules, **facts).encode()
        for name, kind in PAGES.items()
    }


def own_templates() -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in (OWN / "templates").iterdir()}
