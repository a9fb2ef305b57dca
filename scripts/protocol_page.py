"""Write the tables of docs/protocol.md from the structs: `python -m scripts.protocol_page`."""

import inspect
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args, get_type_hints

from msgspec import Struct, structs

from timebandits.protocol import commands
from timebandits.protocol.messages import Message
from timebandits.server.api import ENDPOINTS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "protocol.md"
# A table follows the comment that names it.
TABLE = re.compile(r"^<!-- generated: (\w+) -->\n(?:\|.*\n)*", re.MULTILINE)


def meaning(of: Any) -> str:
    """The first paragraph of its own docstring."""
    if not of.__doc__:
        raise SystemExit(f"{of.__name__} needs a docstring, for {PAGE.name}")
    return " ".join(inspect.cleandoc(of.__doc__).partition("\n\n")[0].split())


def structs_in(kind: Any) -> Iterator[type[Struct]]:
    if isinstance(kind, type) and issubclass(kind, Struct):
        yield kind
    for part in get_args(kind):
        yield from structs_in(part)


def fields(shape: type[Struct]) -> str:
    config = shape.__struct_config__
    may_omit = config.omit_defaults or config.forbid_unknown_fields  # the latter if a page sends it
    return " ".join(
        f"`{field.encode_name}{'?' * (may_omit and not field.required)}`"
        + "".join(f" ({part.__name__})" for part in structs_in(field.type))
        for field in structs.fields(shape)
        if field.name != "id" or field.required
    )


def tagged(union: Any) -> list[tuple[str, ...]]:
    return [(f"`{it.__struct_config__.tag}`", fields(it), meaning(it)) for it in get_args(union)]


def tables() -> dict[str, list[tuple[str, ...]]]:
    answers = [get_type_hints(each.answer)["return"] for each in ENDPOINTS]
    routes = [
        (f"`{each.method} {each.path}`", meaning(each.answer), answer.__name__)
        for each, answer in zip(ENDPOINTS, answers, strict=True)
    ]
    shapes = list(dict.fromkeys(structs_in(tuple[(commands.Body, *answers, Message)])))
    for shape in shapes:
        parts = (part for field in structs.fields(shape) for part in structs_in(field.type))
        shapes += [part for part in dict.fromkeys(parts) if part not in shapes]
    parts_only = sorted((it.__name__, fields(it)) for it in shapes if not it.__struct_config__.tag)
    return {
        "routes": [("Route", "Does", "Answer"), *routes],
        "commands": [("`type`", "Fields", "Does"), *tagged(commands.PageCommand)],
        "messages": [("`type`", "Fields", "Is"), *tagged(Message)],
        "shapes": [("Shape", "Fields"), *parts_only],
    }


def markdown(rows: Iterable[tuple[str, ...]]) -> str:
    heading, *rest = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([heading, "|" + "---|" * (heading.count("|") - 1) + "\n", *rest])


def current(page: str) -> str:
    made = tables()
    return TABLE.sub(lambda it: f"<!-- generated: {it[1]} -->\n{markdown(made[it[1]])}", page)


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text("utf-8")), "utf-8", newline="\n")
