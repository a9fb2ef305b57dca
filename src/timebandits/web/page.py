"""The two pages, their stylesheet and their pictures, for whoever serves them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from posixpath import normpath
from typing import Final

from jinja2 import ChoiceLoader, DictLoader, Environment, FileSystemLoader

from timebandits.art import KIND_COLOURS, back_svg, emblem_svg, kind_badge_svg, light_face_svg
from timebandits.art.emblem import file_of
from timebandits.engine import PUBLISHED, Kind, Rules
from timebandits.text.cards import HEIST
from timebandits.text.names import LONGEST_PLAYER_NAME
from timebandits.text.rivals import RIVALS

_HERE: Final = Path(__file__).parent
_GENERAL: Final = ("base", "cards", "controls")
_FRONT_PAGE_HEIST: Final = {
    Kind.TRAVEL: "Time Portals",
    Kind.LOCATION: "The Titanic",
    Kind.TREASURE: "Kings Ransom",
}
_IMPORT: Final = re.compile(r'^(?:import\b|export \{)[^";]*"(\.[^"]+)";', re.MULTILINE)

STATIC: Final = _HERE / "static"

# The page looks for these beside the files of STATIC, as it does for style.css.
PICTURES: Final[dict[str, Callable[[], str]]] = {
    "back.svg": back_svg,
    "nowhere.svg": partial(emblem_svg, None),
    **{f"kinds/{kind}.svg": partial(kind_badge_svg, kind) for kind in Kind},
    **{
        f"faces/{file.name}": partial(file.read_text, "utf-8")
        for file in (file_of(rival.face) for rival in RIVALS.values())
    },
}


def html(
    page: str,
    assets: str,
    front: str,
    preloads: Sequence[str] = (),
    own: Mapping[str, str] = {},
    rules: Rules = PUBLISHED,
    **facts: object,
) -> str:
    """The page "front" or "table", given the addresses of the assets and of the front page.

    `preloads` are addresses that a table is likely to fetch. `own` holds a host's own scripts, and
    the templates named host_*.html that it adds to the pages, which are given its `facts`.
    `rules` are its usual ones.
    """
    loader = ChoiceLoader([DictLoader(own), FileSystemLoader(_HERE / "templates")])
    templates = Environment(loader=loader, autoescape=True)
    return templates.get_template(f"{page}.html").render(
        page=page,
        assets=assets,
        front=front,
        preloads=preloads,
        modules=partial(modules, own=own),
        longest_name=LONGEST_PLAYER_NAME,
        heist=HEIST,
        heist_faces=[_face_on_show(kind, rules) for kind in _FRONT_PAGE_HEIST],
        **facts,
    )


def _face_on_show(kind: Kind, rules: Rules) -> str:
    """The usual card as these rules have it or, if they leave it out, another of its kind."""
    cards = [card for card in rules.cards if card.kind is kind]
    if not cards:
        return _face_on_show(kind, PUBLISHED)
    usual = (card for card in cards if _FRONT_PAGE_HEIST[kind] in (card.name, card.original))
    return light_face_svg(next(usual, cards[0]), rules)


def modules(page: str, own: Mapping[str, str] = {}) -> list[str]:
    """Every script of a page, so that a phone fetches them at once and not import by import."""
    found = [f"js/{page}.js"]
    for module in found:
        imported = _IMPORT.findall(own.get(module) or (STATIC / module).read_text("utf-8"))
        found += sorted({normpath(f"{module}/../{each}") for each in imported} - set(found))
    return found


def stylesheet() -> str:
    """Every sheet in one answer, the general ones first: a phone pays for each round trip."""
    sheets = sorted(STATIC.glob("css/*.css"), key=lambda path: (path.stem not in _GENERAL, path))
    kinds = [f'[data-kind="{kind}"] {{ --kind: {KIND_COLOURS[kind]}; }}' for kind in Kind]
    return "\n".join([*(sheet.read_text("utf-8") for sheet in sheets), *kinds])
