"""The routes of the two pages, and of the scripts, styles, fonts and pictures that they load."""

import mimetypes
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from timebandits.art import CARD_PICTURES
from timebandits.engine import Card, Rules
from timebandits.web import page

_FOR_EVER: Final = {"Cache-Control": "public, max-age=31536000, immutable"}
_SVG: Final = "image/svg+xml"
_FILES: Final = {
    path.relative_to(page.STATIC).as_posix(): cache(path.read_bytes)
    for path in page.STATIC.rglob("*.*")
}

# Not every system knows fonts, and Windows' registry may call a script text, which no browser runs.
mimetypes.add_type("font/woff2", ".woff2")
mimetypes.add_type("text/javascript", ".js")


def _edition() -> str:
    """Changes whenever an asset could have, so that browsers may keep each one for ever."""
    folders = (page.STATIC, *(page.STATIC.parents[1] / name for name in ("art", "text")))
    files = sorted(path for folder in folders for path in folder.rglob("*.*"))
    stamps = [(path.name, path.stat().st_mtime_ns) for path in files if path.suffix != ".pyc"]
    return sha256(repr(stamps).encode()).hexdigest()[:10]


_ASSETS: Final = f"/assets/{_edition()}"


@cache
def _html(name: str, key: str, rules: Rules, public: str) -> str:
    # Most tables play by the server's usual rules, which need not wait for the socket.
    return page.html(name, _ASSETS, "/", [f"/api/rules/{key}"], rules=rules, public=public)


def _page(path: str, name: str) -> Route:
    async def show(request: Request) -> Response:
        key, rules = next(iter(request.app.state.rules.items()))
        public = request.app.state.services.address or ""
        return HTMLResponse(_html(name, key, rules, public), headers={"Cache-Control": "no-cache"})

    return Route(path, show)


def _fixed(path: str, make: Callable[[], str], media_type: str = _SVG) -> Route:
    made = cache(make)

    async def send(request: Request) -> Response:
        return Response(made(), headers=_FOR_EVER, media_type=media_type)

    return Route(path, send)


def _picture(path: str, draw: Callable[[Card, Rules], str]) -> Route:
    """The card's name travels in the query, since house rules may put any character in it."""

    async def send(request: Request) -> Response:
        try:
            rules: Rules = request.app.state.rules[request.path_params["rules"]]
            card = {card.name: card for card in rules.printed}[request.query_params["card"]]
        except KeyError:
            raise HTTPException(404) from None
        return Response(draw(card, rules), headers=_FOR_EVER, media_type=_SVG)

    return Route(path, send)


async def _file(request: Request) -> Response:
    """From memory: a page is sixty small files, and each read from disk would need a thread."""
    if (name := request.path_params["name"]) not in _FILES:
        raise HTTPException(404)
    return Response(_FILES[name](), headers=_FOR_EVER, media_type=mimetypes.guess_type(name)[0])


ROUTES: Final[list[BaseRoute]] = [
    _page("/", "front"),
    _page("/t/{code}", "table"),
    # Any edition is answered, so that a page left open across an upgrade still gets its cards.
    Mount(
        "/assets/{edition}",
        routes=[
            _fixed("/style.css", page.stylesheet, "text/css"),
            *(_fixed(f"/{path}", draw) for path, draw in page.PICTURES.items()),
            *(_picture(f"/{{rules}}/{of}.svg", draw) for of, draw in CARD_PICTURES.items()),
            Route("/{name:path}", _file),
        ],
    ),
]
