"""`print` and `export`."""

from pathlib import Path
from typing import Final

import click

from timebandits import Rules
from timebandits.cli.extras import require_extra
from timebandits.cli.options import FILE, rules_option
from timebandits.errors import UserError
from timebandits.files import check_folder, check_output, shown, write_whole
from timebandits.text.words import counted, listed

_PICTURES: Final = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
_only_new_option = click.option(
    "--only-new", is_flag=True, help="Just the cards that differ from the published deck."
)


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
@_only_new_option
@rules_option
def print_deck(
    output: Path, paper: str, backs: bool, ink_saver: bool, only_new: bool, rules: Rules
) -> None:
    """Make a PDF of the deck, to print and cut out.

    It has nine poker-size cards to a page, six player aids and a one-page rules sheet.
    """
    if (ending := output.suffix.lower()) in (*_PICTURES, ".csv"):
        wanted = "csv" if ending == ".csv" else "png"
        raise UserError(
            f"print writes a PDF, so it cannot make {shown(output)}: end the name in .pdf, "
            f"or use timebandits export --format {wanted} -o FOLDER"
        )
    require_extra("print", "typst", "printing")
    check_output(output, ".pdf")
    from timebandits.printing.pdf import deck_pdf

    write_whole(output, deck_pdf(rules, paper, backs, ink_saver, only_new))
    sides = "on both sides, flipping on the long edge" if backs else "on one side"
    click.echo(f"Wrote {shown(output)}. Print it at actual size (100%), {sides}.", err=True)
    if only_new:
        _say_what_to_take_out(rules)


@click.command(short_help="Write the deck for a print shop, Tabletop Simulator or a spreadsheet.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["png", "sheets", "csv"], case_sensitive=False),
    default="png",
    show_default=True,
    help="What to write.",
)
@click.option(
    "-o",
    "--output",
    type=FILE,
    metavar="DIR",
    default="timebandits-export",
    show_default=True,
    help="The folder to write into.",
)
@click.option("--url", help="With sheets: the web folder where you will put the pictures.")
@_only_new_option
@rules_option
def export(kind: str, output: Path, url: str | None, only_new: bool, rules: Rules) -> None:
    """Write the deck as files for others to use.

    \b
    png     each card and the back at 300 dpi, with a print shop's bleed
    sheets  card sheets and a saved object for Tabletop Simulator
    csv     the card list
    """
    from timebandits.printing.export import card_list, write_export
    from timebandits.printing.new_cards import cards_to_print

    if url is not None and not (kind == "sheets" and url.startswith(("http://", "https://"))):
        raise UserError("--url goes with --format sheets, and begins with http:// or https://")
    if kind != "csv":
        require_extra("print", "typst", "exporting pictures")
    cards = cards_to_print(rules, only_new)
    check_folder(output)
    if kind == "png":
        from timebandits.printing.export.print_shop import shop_files

        write_export(output, shop_files(cards, rules), "[0-9][0-9][0-9]-*.png")
        advice = "Order poker size (2.5 x 3.5 in), with back.png on every card."
    elif kind == "sheets":
        from timebandits.printing.export.tabletop import SAVED_OBJECT, tabletop_files

        address = url or f"file:///{output.resolve().as_posix().lstrip('/')}"
        write_export(output, tabletop_files(cards, rules, f"{address.rstrip('/')}/"), "sheet-*.png")
        advice = f"Copy {SAVED_OBJECT} into Tabletop Simulator's Saves/Saved Objects."
    else:
        write_export(output, card_list(cards, rules))
        advice = "They are in cards.csv."
    click.echo(f"Wrote {counted(len(cards), 'card')} to {shown(output)}. {advice}", err=True)
    if only_new:
        _say_what_to_take_out(rules)


def _say_what_to_take_out(rules: Rules) -> None:
    from timebandits.printing.new_cards import cards_to_take_out

    if cards := cards_to_take_out(rules):
        click.echo(f"Take {listed(cards)} out of your published deck.", err=True)


COMMANDS: list[click.Command] = [print_deck, export]
