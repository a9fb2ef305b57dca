"""The command that prints the deck."""

from pathlib import Path

import click

from timebandits import Rules
from timebandits.cli.options import FILE, require_extra, rules_option
from timebandits.files import check_output, shown, write_whole


@click.command("print")
@click.option(
    "-o",
    "--output",
    type=FILE,
    metavar="FILE",
    default="timebandits-deck.pdf",
    show_default=True,
    help="Where to write the PDF.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the paper.",
)
@click.option("--backs", is_flag=True, help="Add the backs, for printing on both sides.")
@click.option("--ink-saver", is_flag=True, help="White cards with pale art.")
@rules_option
def print_deck(output: Path, paper: str, backs: bool, ink_saver: bool, rules: Rules) -> None:
    """Make a PDF of the deck, to print and cut out.

    It has nine poker-size cards to a page, six player aids and a one-page rules sheet.
    """
    require_extra("print", "typst", "printing")
    check_output(output, ".pdf")
    from timebandits.printing.pdf import deck_pdf

    write_whole(output, deck_pdf(rules, paper, backs, ink_saver))
    sides = "on both sides, flipping on the long edge" if backs else "on one side"
    click.echo(f"Wrote {shown(output)}. Print it at actual size (100%), {sides}.", err=True)


COMMANDS: list[click.Command] = [print_deck]
