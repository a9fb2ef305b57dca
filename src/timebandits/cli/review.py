"""The coach's review, at the prompt."""

from pathlib import Path

import click

from timebandits.cli.options import FILE


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--player", metavar="NAME", help="Whose decisions. By default, the first person's.")
@click.option(
    "--play-on",
    type=click.IntRange(min=1),
    metavar="NUMBER",
    help="Play on from that decision, as a new game with the unseen cards shuffled.",
)
@click.option("--save", type=FILE, metavar="FILE", help="Save the new game to this new file.")
def review(file: Path | None, player: str | None, play_on: int | None, save: Path | None) -> None:
    """See where a finished game was won and lost.

    This charts each player's chance of winning, and shows your best decision and your three
    costliest. With no FILE, it takes the latest finished game.
    """
    from timebandits.terminal.playing import start
    from timebandits.terminal.review import branch_at, open_finished, show_review
    from timebandits.terminal.saves import latest
    from timebandits.terminal.screen import Screen

    screen, record = Screen(), open_finished(file or latest(finished=True))
    branch = branch_at(record, player, play_on) if play_on else show_review(screen, record, player)
    if branch:
        start(screen, branch, save)


COMMANDS: list[click.Command] = [review]
