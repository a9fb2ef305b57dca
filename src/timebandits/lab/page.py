"""A report as one HTML page that needs no other file."""

import os
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from timebandits.art import fonts, palette
from timebandits.balance import figure_text
from timebandits.balance.settings import described, value_text
from timebandits.engine import PUBLISHED, Card, Rules
from timebandits.engine.names import isolated
from timebandits.engine.rules.data import rules_to_data
from timebandits.files import write_whole
from timebandits.lab import wording
from timebandits.lab.simulation import Report
from timebandits.lab.sweeps.grid import Sweep
from timebandits.lab.sweeps.heat_maps import heat_maps
from timebandits.text.cards import effect, value
from timebandits.text.rulebook import PLACES


def write_report(outcome: Report | Sequence[Report] | Sweep, path: str | os.PathLike[str]) -> None:
    if isinstance(outcome, Sweep):
        rule_sets = [cell.rules for cell in outcome.cells]
        helpers = {"heat_maps": heat_maps, "described": described, "value_text": value_text}
        page = _page("sweep.html", rule_sets, sweep=outcome, **helpers)
    else:
        from timebandits.lab.plots import COLOURS, plot

        reports = [outcome] if isinstance(outcome, Report) else outcome
        rule_sets = [result.rules for report in reports for result in report.results]
        page = _page("report.html", rule_sets, reports=reports, colours=COLOURS, plot=plot)
    write_whole(Path(path), page.encode())


def _page(template: str, rule_sets: Sequence[Rules], **values: object) -> str:
    names = {str(name) for rules in rule_sets for name in (rules.name, *rules.add, *rules.change)}
    templates = Environment(
        loader=PackageLoader("timebandits.lab"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: isolated(value, names) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["base64"] = lambda data: b64encode(data).decode()
    templates.globals.update(
        wording=wording,
        figure_text=figure_text,
        palette=palette,
        fonts=(fonts.TITLE, fonts.REGULAR),
        house_rules=_house_rules,
    )
    return templates.get_template(template).render(values)


def _house_rules(rules: Rules) -> list[str]:
    """What differs from the published rules."""
    published = rules_to_data(PUBLISHED)
    numbers = [
        f"{key.replace('_', ' ').capitalize()}: {_setting(value)}"
        for key, value in rules_to_data(rules).items()
        if key not in ("name", "add", "change", "crew") and value != published[key]
    ]
    crews = zip(PLACES, rules.crew, strict=False)
    numbers += [f"Crew of the {place} player: {_setting(crew)}" for place, crew in crews if crew]
    return numbers + [_card(card, rules) for card in (*rules.add, *rules.change)]


def _setting(value: object) -> str:
    match value:
        case dict():
            return "; ".join(
                f"{_setting(deal)} for {players} players" for players, deal in value.items()
            )
        case list() | tuple():
            return ", ".join(map(_setting, value))
        case _:
            return "yes" if value is True else str(value)


def _card(card: Card, rules: Rules) -> str:
    facts = [
        card.kind,
        f"was {card.original}" if card in rules.change and card.original != card.name else "",
        value(card) if card.value != 1 and not card.ability else "",
        "on paper only" if card.paper_text else "",
        f"{card.copies} copies" if card.copies > 1 else "",
    ]
    ability = f": {effect(card, rules)}" if card.ability else ""
    return f"{card.name} ({', '.join(filter(None, facts))}){ability}"
