"""The lab at the prompt: simulate, sweep and arena."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, redirect_stdout
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from timebandits import LEVELS
from timebandits.cli.options import FILE, RULES_HELP, comma_list, require_extra, rules_option_with
from timebandits.errors import CTRL_C_STATUS, UserError
from timebandits.expansions.loading import load_rules_without_pictures
from timebandits.files import check_folder, check_output, explaining, shown

if TYPE_CHECKING:
    from timebandits.lab import Sweep
    from timebandits.lab.wording import Outcome

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def _with_options(*options: _Decorator) -> _Decorator:
    return lambda command: reduce(lambda it, option: option(it), reversed(options), command)


def _players_option(default: str) -> _Decorator:
    def read(_ctx: click.Context, _param: click.Parameter, typed: tuple[str, ...]) -> list[Any]:
        try:
            return list(dict.fromkeys(map(int, comma_list(typed)))) or [None]
        except ValueError:
            raise click.BadParameter("give whole numbers, as in 4 or 2,4") from None

    return click.option(
        "--players",
        multiple=True,
        metavar="N,...",
        callback=read,
        help=f"2 to 6, or several of those.  [default: {default}]",
    )


_play_options: Final = _with_options(
    click.option("--seed", type=int, help="Fixes the deals.  [default: random, and reported]"),
    click.option(
        "--jobs", default=os.cpu_count() or 1, help="Processes to play in.  [default: all cores]"
    ),
    click.option(
        "--cluster",
        metavar="local|ADDRESS",
        help="Play on Dask: a cluster of --jobs workers started here, or a scheduler's address.",
    ),
    click.option("--search", type=int, help="Deals that hard samples for a move. It repeats."),
    click.option("--think-ms", type=float, help="Time that hard takes over a move, instead."),
    click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table."),
    click.option("--csv", "as_csv", is_flag=True, help="Print CSV instead of a table."),
)


_study_options: Final = _with_options(
    _players_option("4, or one for each bot"),
    click.option(
        "--games", type=int, help="[default: 100000; 20000 with hard@0; 1000 with slower bots]"
    ),
    click.option(
        "--bots",
        multiple=True,
        default=["normal"],
        metavar="BOT,...",
        callback=lambda _ctx, _param, bots: comma_list(bots),
        help=f"One bot, or one for each place: {', '.join(LEVELS)}, hard@0 or module:name.  "
        "[default: normal]",
    ),
    click.option(
        "--rules",
        multiple=True,
        default=["published"],
        metavar="FILE|PRESET",
        help=f"{RULES_HELP} Give it again to compare several.",
    ),
    click.option(
        "--report", "page", type=FILE, metavar="FILE", help="Also write one HTML page of pictures."
    ),
    _play_options,
)


@click.command(short_help="Play many games between bots, and report on the rules.")
@_study_options
@click.option(
    "--dataset", type=FILE, metavar="FILE", help="Also write every choice to a Parquet file."
)
@click.option("--clues", is_flag=True, help="Add clues to the dataset's observations.")
def simulate(players: list[int | None], page: Path | None, **options: Any) -> None:
    """Play many games between bots, and report on the rules.

    \b
    timebandits simulate --players 4
    timebandits simulate --rules published --rules mine.toml --report mine.html
    """
    from timebandits import lab

    if options["dataset"]:
        require_extra("data", "pyarrow", "a dataset")
        check_output(options["dataset"], ".parquet")
        if len(players) > 1 or len(options["rules"]) > 1:
            raise UserError("a dataset holds one set of rules, and one number of players")
    keep = None
    if page:
        require_extra("lab", "matplotlib", "the report")
        check_output(page, ".html", ".htm")
        from timebandits.lab.page import write_report

        keep = partial(write_report, path=page)
    options["rules"] = [*map(load_rules_without_pictures, options["rules"])]
    _play_and_print([partial(lab.simulate, players=count) for count in players], keep, **options)


@click.command(short_help="Try every combination of some settings, and find the best.")
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=VALUES",
    help="A number of the rules and its values: draw=2,3,4 or hand_limit=5..7. Repeatable.",
)
@click.option(
    "--goal",
    "goals",
    multiple=True,
    metavar="GOAL",
    help='What you want: "length.turns<=32", or "worth.*<=20%" for every card. Repeatable.',
)
@click.option("--show", multiple=True, metavar="FIGURE,...", help="More figures for the table.")
@click.option(
    "-o", "--output", type=FILE, metavar="FILE", help="Write the best settings as a rule file."
)
@_study_options
def sweep(
    vary: tuple[str, ...],
    show: tuple[str, ...],
    output: Path | None,
    page: Path | None,
    **options: Any,
) -> None:
    """Play every combination of some settings on the same deals.

    Given goals, it ranks the settings and checks the best on fresh deals. --games is for each
    combination.

    \b
    timebandits sweep --vary draw=2,3,4 --vary hand_limit=5,6,7 --players 2,4
    timebandits sweep --vary draw=2..5 --goal "length.turns<=24" -o best.toml
    """
    from timebandits import lab
    from timebandits.balance.settings import read_axes
    from timebandits.lab.page import write_report
    from timebandits.lab.sweeps.rule_file import check_rule_file, write_best

    if not vary and len(options["players"]) == len(options["rules"]) == 1:
        raise click.UsageError("say what to vary, as in --vary draw=2,3,4")
    if output and not options["goals"]:
        raise click.UsageError("without a --goal no settings are the best, so -o has none to write")
    if output:
        check_rule_file(output)
    if page:
        check_output(page, ".html", ".htm")

    def keep(outcomes: "Sequence[Sweep]") -> None:
        (outcome,) = outcomes
        if page:
            write_report(outcome, page)
        if output and outcome.confirmed:
            write_best(outcome, output)
            click.echo(f"Wrote the best settings to {shown(output)}.", err=True)
        elif outcome.confirmed and not (options["as_json"] or options["as_csv"]):
            click.echo("Add -o best.toml to keep these settings as a rule file.")

    _play_and_print([partial(lab.sweep, read_axes(vary), show=comma_list(show))], keep, **options)


@click.command(short_help="Play bots against each other, and rank them.")
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@_players_option("one for each bot")
@click.option("--games", default=2000, show_default=True, help="Rounded up to whole deals.")
@rules_option_with(load_rules_without_pictures)
@_play_options
@click.option("--save", type=FILE, metavar="DIR", help="Keep each game's record in a new folder.")
@click.option("--illegal-loses", is_flag=True, help="Count an illegal move as a loss, and go on.")
def arena(bots: tuple[str, ...], players: list[int | None], **options: Any) -> None:
    """Play bots against each other, each deal once from every seat.

    A BOT is a level (random, easy, normal, hard), hard with its own budget (hard@5ms, hard@200,
    or hard@0 for no search), or your own as module:name. A lone bot plays normal, and the last
    fills any spare seats.

    \b
    timebandits arena mybot:Thief normal
    timebandits arena hard@5ms normal --players 4
    """
    from timebandits import lab

    if folder := options["save"]:
        check_folder(folder)
        with explaining("write into", folder):
            if folder.exists() and any(folder.iterdir()):
                raise OSError("it is not empty; give --save a new folder")
    plays = [partial(lab.arena, players=count) for count in players]
    _play_and_print(plays, None, bots=comma_list(bots), **options)


def _play_and_print(
    plays: "Sequence[Callable[..., Outcome]]",
    keep: Callable[[Any], None] | None,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Play, then print and keep what was finished."""
    from timebandits.lab import BotError, Interrupted, data, tables, wording

    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    outcomes: list[Outcome] = []
    failure: BotError | None = None
    try:
        _gather(outcomes, plays, **options)
    except Interrupted as interrupted:
        outcomes.append(interrupted.finished)
    except BotError as error:
        if not error.finished:
            raise
        outcomes.append(error.finished)
        failure = error
    except KeyboardInterrupt:
        if not outcomes:
            click.echo("Interrupted before any game was finished.", err=True)
            sys.exit(CTRL_C_STATUS)
    try:
        if as_json or as_csv:
            click.echo((data.as_json if as_json else data.as_csv)(*outcomes).encode(), nl=False)
            for note in dict.fromkeys(note for each in outcomes for note in wording.notes(each)):
                click.echo(note, err=True)
        else:
            for outcome in outcomes:
                tables.show(outcome)
    finally:  # even if the reader of a pipe has gone
        if keep:
            keep(outcomes)
    if failure:
        raise failure
    if len(outcomes) < len(plays) or outcomes[-1].interrupted:
        sys.exit(CTRL_C_STATUS)


def _gather(
    outcomes: "list[Outcome]",
    plays: "Sequence[Callable[..., Outcome]]",
    cluster: str | None,
    **options: Any,
) -> None:
    from timebandits.bots.own import is_own, named
    from timebandits.lab.running import chosen_seed
    from timebandits.lab.tables import progress_bar

    options["seed"] = chosen_seed(options["seed"])
    if cluster is None:
        options["bots"] = [
            replace(named(bot), isolated=True) if is_own(bot) else bot for bot in options["bots"]
        ]
    trial_run = {key: it for key, it in options.items() if key != "save"} | {"games": 1, "jobs": 1}
    # What a user's bot prints must not end up in the JSON.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        for play in plays[1:]:  # what cannot be played is refused before the first long run
            play(**trial_run)
        if cluster is not None:
            require_extra("cluster", "distributed", "a cluster")
            from timebandits.lab.cluster import connected

            options["executor"], options["jobs"] = stack.enter_context(
                connected(cluster, options["jobs"])
            )
        progress = stack.enter_context(progress_bar())
        for play in plays:
            outcomes.append(play(progress=progress, **options))


COMMANDS: list[click.Command] = [simulate, sweep, arena]
