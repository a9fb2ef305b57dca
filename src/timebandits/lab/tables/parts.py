"""What all the tables are made of."""

from rich import box
from rich.table import Table
from rich.text import Text

from timebandits.lab import wording
from timebandits.lab.estimates import Change, Estimate
from timebandits.lab.measures import Unit


def new_table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, border_style="dim")
    table.add_column(headings[0], overflow="fold")
    for heading in headings[1:]:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def with_margin(estimate: Estimate | None, unit: Unit, signed: bool = False) -> Text:
    if estimate is None:
        return Text("")
    value, margin = wording.value(estimate, unit, signed), wording.margin(estimate, unit)
    return Text.assemble(f"{value:>7} ", (f"{margin:<5}", "dim"), justify="left")


def marked_change(change: Change | None, unit: Unit) -> Text:
    if change is None:
        return Text("")
    text = with_margin(change.estimate, unit, signed=True)
    text.style = "bold" if change.beyond_noise else "dim"
    return text + (" *" if change.beyond_noise else "")
