"""`print`, `export` and `pack`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import click

from timebandits import Rules
from timebandits.cli.options import FILE, require_extra, rules_option_with
from timebandits.engine import PRESETS, PUBLISHED
from timebandits.errors import PROGRAM, UserError
from timebandits.expansions.loading import load_rules_quietly
from timebandits.files import check_folder, check_output, shown, write_whole
from timebandits.text.words import counted

_PICTURES: Final = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
_only_new_option = click.option(
    "--only-new",
    is_flag=True,
    help="Just the cards that differ from the Classic deck, and one that says what changes.",
)
_have_option = click.option(
    "--have",
    metavar="FILE|PRESET",
    help="As --only-new, for someone who has this deck already, such as legends.",
)
_rules_option = rules_option_with(load_rules_quietly)


def _output_option(metavar: str, default: str | None, purpose: str) -> Callable[[Any], Any]:
    return click.option(
        "-o",
        "--output",
        type=FILE,
        metavar=metavar,
        default=default,
        show_default=True,
        help=purpose,
    )


@click.command("print")
@_output_option("FILE", "timebandits-deck.pdf", "Where to write the PDF.")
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
@_have_option
@_rules_option
def print_deck(
    output: Path,
    paper: str,
    backs: bool,
    ink_saver: bool,
    only_new: bool,
    have: str | None,
    rules: Rules,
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
    from timebandits.printing.copies import copies_to_print, picture_flaws
    from timebandits.printing.pdf import deck_pdf

    old = _old_deck(only_new, have)
    flaws = picture_flaws(copies_to_print(rules, old), rules)
    write_whole(output, deck_pdf(rules, paper, backs, ink_saver, bool(old), old or PUBLISHED))
    sides = "on both sides, flipping on the long edge" if backs else "on one side"
    click.echo(f"Wrote {shown(output)}. Print it at actual size (100%), {sides}.", err=True)
    _advise(rules, old, flaws)


@click.command(short_help="Write the deck for a print shop, Tabletop Simulator or a spreadsheet.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["png", "sheets", "csv"], case_sensitive=False),
    default="png",
    show_default=True,
    help="What to write.",
)
@_output_option("DIR", "timebandits-export", "The folder to write into.")
@click.option("--url", help="With sheets: the web folder where you will put the pictures.")
@_only_new_option
@_have_option
@_rules_option
def export(
    kind: str, output: Path, url: str | None, only_new: bool, have: str | None, rules: Rules
) -> None:
    """Write the deck as files for others to use.

    \b
    png     each card and the back at 300 dpi, with a print shop's bleed
    sheets  card sheets and a saved object for Tabletop Simulator
    csv     the card list, with its pictures, which --rules reads back
    """
    from timebandits.printing.aids import changes_svgs
    from timebandits.printing.copies import copies_to_print, picture_flaws
    from timebandits.printing.export import CARD_LIST, EARLIER_LIST, write_card_list, write_export

    if url is not None and not (kind == "sheets" and url.startswith(("http://", "https://"))):
        raise UserError("--url goes with --format sheets, and begins with http:// or https://")
    if kind != "csv":
        require_extra("print", "typst", "exporting pictures")
    old = _old_deck(only_new, have)
    copies = copies_to_print(rules, old)
    flaws = picture_flaws(copies, rules) if kind != "csv" else []
    changes = changes_svgs(copies, rules, old) if old and kind != "csv" else []
    check_folder(output)
    if kind == "png":
        from timebandits.printing.export.print_shop import shop_files

        write_export(output, shop_files(copies, rules, changes), "[0-9][0-9][0-9]-*.png")
        advice = "Order poker size (2.5 x 3.5 in), with back.png on every card."
    elif kind == "sheets":
        from timebandits.printing.export.tabletop import SAVED_OBJECT, tabletop_files

        address = url or f"file:///{output.resolve().as_posix().lstrip('/')}"
        files = tabletop_files(copies, rules, changes, f"{address.rstrip('/')}/")
        write_export(output, files, "sheet-*.png")
        advice = f"Copy {SAVED_OBJECT} into Tabletop Simulator's Saves/Saved Objects."
    else:
        advice = f"They are in {CARD_LIST}."
        if write_card_list(output, [copy.card for copy in copies], rules):
            advice += f" The list that was there is now {EARLIER_LIST}."
    cards = counted(len(copies) + len(changes), "card")
    click.echo(f"Wrote {cards} to {shown(output)}. {advice}", err=True)
    _advise(rules, old, flaws)


@click.command()
@_output_option("FILE", None, "Where to write it. By default, the name of the rules and .bandits.")
@_rules_option
def pack(output: Path | None, rules: Rules) -> None:
    """Put house rules and their pictures into one file, to send.

    --rules takes that file on every command, and the site opens it.
    """
    from timebandits.expansions.reading import SUFFIX
    from timebandits.expansions.writing import file_stem, write_expansion
    from timebandits.printing.copies import copies_to_print, picture_flaws

    if rules is PUBLISHED:
        raise UserError(f"say what to pack, as in: {PROGRAM} pack --rules raiders.toml")
    output = output or Path(file_stem(rules.name) + SUFFIX)
    check_output(output, SUFFIX)
    flaws = picture_flaws(copies_to_print(rules), rules)
    write_whole(output, write_expansion(rules))
    click.echo(f"Wrote {shown(output)}, with {counted(len(rules.pictures), 'picture')}.", err=True)
    _advise(rules, None, flaws)


def _old_deck(only_new: bool, have: str | None) -> Rules | None:
    """The deck that need not be printed again."""
    return load_rules_quietly(have) if have else PUBLISHED if only_new else None


def _advise(rules: Rules, old: Rules | None, flaws: list[str]) -> None:
    from timebandits.printing.copies import builds_on_legends, cards_to_take_out
    from timebandits.text.changes import with_copies
    from timebandits.text.forms import base_name

    if old and (cards := cards_to_take_out(rules, old)):
        click.echo(f"Take {with_copies(cards)} out of your {base_name(old)} deck.", err=True)
    if old is PUBLISHED and builds_on_legends(rules) and rules.printed != PRESETS["legends"].cards:
        click.echo("If you have legends already, leave its cards out: --have legends", err=True)
    for flaw in flaws:
        click.echo(f"Warning: {flaw}.", err=True)


COMMANDS: list[click.Command] = [print_deck, export, pack]
