"""The game at a prompt: play, daily, games, replay, rules and cards."""

from pathlib import Path

import click
from click.core import ParameterSource

from timebandits import LEVELS, Rules
from timebandits.cli.options import FILE, comma_list, rules_option_with
from timebandits.errors import UserError
from timebandits.expansions.loading import load_rules_without_pictures

_NEW_GAME_OPTIONS = ("players", "names", "heights", "seed", "rules")
_rules_option = rules_option_with(load_rules_without_pictures)


@click.command()
@click.option("--players", type=int, metavar="2..6", help="Seats in all; bots take the free ones.")
@click.option("--names", multiple=True, metavar="ADA,BO", help="The people at this keyboard.")
@click.option(
    "--bots",
    multiple=True,
    metavar="LEVEL,...",
    help=f"One level for all, or one for each bot: {', '.join(LEVELS)}, hard@0 or module:name.",
)
@click.option(
    "--heights",
    multiple=True,
    metavar="LIST",
    help="Names, shortest first, or a height for each seat. Drawn by lot if not given.",
)
@click.option("--seed", type=int, help="Repeat a game: the same deal, and the same bots.")
@_rules_option
@click.option("--hints/--no-hints", default=None, help="By default, only when playing alone.")
@click.option("--save", type=FILE, metavar="FILE", help="Save to this new file.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Carry on with a saved game: by default, the latest unfinished one.",
)
@click.pass_context
def play(
    ctx: click.Context,
    players: int | None,
    names: tuple[str, ...],
    bots: tuple[str, ...],
    heights: tuple[str, ...],
    seed: int | None,
    rules: Rules,
    hints: bool | None,
    save: Path | None,
    resume: str | None,
) -> None:
    """Play in the terminal, against bots or friends.

    With no options you play two normal bots. The game is saved after every move.
    """
    from timebandits.bots.own_process import needs_process
    from timebandits.terminal import playing, saves, seating
    from timebandits.terminal.screen import Screen

    named = comma_list(bots)
    if resume is None:
        lists = comma_list(names), named, comma_list(heights)
        record = seating.new_game(players, *lists, seed, rules)
        playing.start(Screen(), record, save, hints, repeatable=seed is not None, allowed=named)
        return
    # A saved game's own bots are loaded only if they are named again.
    for option in _NEW_GAME_OPTIONS if all(map(needs_process, named)) else ("bots",):
        if ctx.get_parameter_source(option) is ParameterSource.COMMANDLINE:
            raise UserError(f"--{option} sets up a new game, so it cannot go with --resume")
    path = Path(resume) if resume else saves.latest(finished=False)
    playing.resume(Screen(), path, save, hints, named)


@click.command()
@click.option("--name", default="", metavar="NAME", help="Your name at the table.")
@click.option(
    "--again", is_flag=True, help="Once the first try is over, practise on the same deal."
)
def daily(name: str, again: bool) -> None:
    """Play today's heist: one deal for everyone.

    You play three normal bots, as in the browser, and your first try counts. Run this again to
    carry on with it, or to see its result.
    """
    from timebandits.terminal.playing import todays_heist
    from timebandits.terminal.screen import Screen

    todays_heist(Screen(), name, again)


@click.command()
@click.option("--all", "at_once", is_flag=True, help="Print every game and its file, and stop.")
def games(at_once: bool) -> None:
    """List the terminal's saved games, and open one."""
    from timebandits.terminal.game_list import list_games
    from timebandits.terminal.screen import Screen

    list_games(Screen(), at_once=at_once)


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--all", "at_once", is_flag=True, help="Print the whole game without stopping.")
def replay(file: Path | None, at_once: bool) -> None:
    """Step through a saved game.

    With no FILE, this is the latest finished game. Hands are shown only if the game is finished.
    """
    from timebandits.terminal.replay import Replay
    from timebandits.terminal.saves import latest, open_record
    from timebandits.terminal.screen import Screen

    screen = Screen()
    record = open_record(file or latest(finished=True))
    unseen_prompts = screen.has_keyboard and not screen.is_watched  # as in `replay | less`
    Replay(screen, record).run(at_once=at_once or unseen_prompts)


@click.command("rules")
@_rules_option
def teach_rules(rules: Rules) -> None:
    """Learn how to play."""
    from timebandits.terminal.reference import show_rules
    from timebandits.terminal.screen import Screen

    show_rules(Screen(), rules)


@click.command()
@click.argument("name", nargs=-1)
@_rules_option
def cards(name: tuple[str, ...], rules: Rules) -> None:
    """List the cards and what they do.

    Give a NAME, a part of one or a kind of card to see just those.
    """
    from timebandits.terminal.reference import look_up
    from timebandits.terminal.screen import Screen

    if not look_up(Screen(), rules, " ".join(name)):
        raise UserError(f"no card has the name or kind {' '.join(name)!r:.60}")


COMMANDS: list[click.Command] = [play, daily, games, replay, teach_rules, cards]
