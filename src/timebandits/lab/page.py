"""A report as one HTML page that needs no other file."""

import os
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from timebandits.art import fonts, palette
from timebandits.engine import PUBLISHED, Rules
from timebandits.engine.rules.data import rules_to_data
from timebandits.files import write_whole
from timebandits.lab import wording
from timebandits.lab.simulation import Report


def write_report(report: Report, path: str | os.PathLike[str]) -> None:
    write_whole(Path(path), _page(report).encode())


def _page(report: Report) -> str:
    from timebandits.lab.plots import COLOURS, plot

    templates = Environment(
        loader=PackageLoader("timebandits.lab", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["base64"] = lambda data: b64encode(data).decode()
    return templates.get_template("report.html").render(
        report=report,
        wording=wording,
        palette=palette,
        fonts=(fonts.TITLE, fonts.REGULAR),
        colours=COLOURS,
        plot=plot,
        house_rules=_house_rules,
    )


def _house_rules(rules: Rules) -> list[str]:
    """What differs from the published rules."""
    published = rules_to_data(PUBLISHED)
    return [
        f"{key.replace('_', ' ').capitalize()}: {_setting(value)}"
        for key, value in rules_to_data(rules).items()
        if key != "name" and value != published[key]
    ]


def _setting(value: object) -> str:
    match value:
        case {"name": name, "kind": kind, **rest}:
            return f"{name} (like {rest['ability']})" if rest else f"{name} ({kind})"
        case dict():
            return "; ".join(
                f"{_setting(deal)} for {players} players" for players, deal in value.items()
            )
        case list() | tuple():
            return ", ".join(map(_setting, value))
        case _:
            return str(value)
