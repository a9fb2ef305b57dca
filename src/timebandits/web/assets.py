"""The two pages, and the scripts, styles, fonts and pictures that they load."""

import mimetypes
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from jinja2 import Environment, FileSystemLoader
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from timebandits.art import KIND_COLOURS, back_svg, emblem_svg, face_svg, kind_badge_svg
from timebandits.engine import PUBLISHED, Card, Kind, Rules
from timebandits.text.cards import HEIST
from timebandits.text.names import LONGEST_PLAYER_NAME
from timebandits.web.scripts import joined

_HERE: Final = Path(__file__).parent
_STATIC: Final = _HERE / "static"
_FOR_EVER: Final = {"Cache-Control": "public, max-age=31536000, immutable"}
_GENERAL: Final = ("base", "cards", "controls")
_SVG: Final = "image/svg+xml"
_FRONT_PAGE_HEIST: Final = ("Time Portals", "The Titanic", "Kings Ransom")

mimetypes.add_type("font/woff2", ".woff2")  # not every system knows it


def _edition() -> str:
    """Changes whenever an asset could have, so that browsers may keep each one for ever."""
    folders = (_STATIC, _HERE.parent / "art", _HERE.parent / "text")
    files = sorted(path for folder in folders for path in folder.rglob("*.*"))
    stamps = [(path.name, path.stat().st_mtime_ns) for path in files if path.suffix != ".pyc"]
    return sha256(repr(stamps).encode()).hexdigest()[:10]


_ASSETS: Final = f"/assets/{_edition()}"


@cache
def _html(template: str, usual_rules: str) -> str:
    pages = Environment(loader=FileSystemLoader(_HERE / "templates"), autoescape=True)
    cards = {card.name: card for card in PUBLISHED.cards}
    return pages.get_template(template).render(
        assets=_ASSETS,
        usual_rules=usual_rules,
        longest_name=LONGEST_PLAYER_NAME,
        heist=HEIST,
        heist_faces=[face_svg(cards[name], PUBLISHED) for name in _FRONT_PAGE_HEIST],
    )


def _stylesheet() -> str:
    """Every sheet in one answer, the general ones first: a phone pays for each round trip."""
    sheets = sorted(_STATIC.glob("css/*.css"), key=lambda path: (path.stem not in _GENERAL, path))
    kinds = [f'[data-kind="{kind}"] {{ --kind: {KIND_COLOURS[kind]}; }}' for kind in Kind]
    return "\n".join([*(sheet.read_text("utf-8") for sheet in sheets), *kinds])


def _page(path: str, template: str) -> Route:
    async def show(request: Request) -> Response:
        usual_rules = next(iter(request.app.state.rules))
        return HTMLResponse(_html(template, usual_rules), headers={"Cache-Control": "no-cache"})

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
            card = {card.name: card for card in rules.cards}[request.query_params["card"]]
        except KeyError:
            raise HTTPException(404) from None
        return Response(draw(card, rules), headers=_FOR_EVER, media_type=_SVG)

    return Route(path, send)


class _Files(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_FOR_EVER)
        return response


ROUTES: Final[list[BaseRoute]] = [
    _page("/", "front.html"),
    _page("/t/{code}", "table.html"),
    # Any edition is answered, so that a page left open across an upgrade still gets its cards.
    Mount(
        "/assets/{edition}",
        routes=[
            _fixed("/style.css", _stylesheet, "text/css"),
            *(
                _fixed(f"/{script}", partial(joined, _STATIC / "js" / script), "text/javascript")
                for script in ("front.js", "table.js")
            ),
            _fixed("/back.svg", back_svg),
            _fixed("/nowhere.svg", partial(emblem_svg, None)),
            *(_fixed(f"/kinds/{kind}.svg", partial(kind_badge_svg, kind)) for kind in Kind),
            _picture("/{rules}/face.svg", face_svg),
            _picture("/{rules}/emblem.svg", lambda card, _: emblem_svg(card)),
            Mount("", _Files(directory=_STATIC)),
        ],
    ),
]
