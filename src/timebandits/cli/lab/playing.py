"""Playing the games of a command and printing the outcome, also after Ctrl-C."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, redirect_stdout
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from timebandits.cli.extras import require_extra
from timebandits.errors import CTRL_C_STATUS

if TYPE_CHECKING:
    from timebandits.lab.data import Outcome


def play_and_print(
    plays: "Sequence[Callable[..., Outcome]]",
    keep: Callable[[Any], None] | None,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Play, then print and keep what was finished."""
    from timebandits.lab import Interrupted, data, tables, wording

    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    outcomes: list[Outcome] = []
    try:
        _gather(outcomes, plays, **options)
    except Interrupted as interrupted:
        outcomes.append(interrupted.finished)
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
    # What a user's bot prints must not end up in the JSON.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        for play in plays[1:]:  # what cannot be played is refused before the first long run
            play(
                **{key: options[key] for key in options.keys() - {"save"}} | {"games": 1, "jobs": 1}
            )
        if cluster is not None:
            require_extra("cluster", "distributed", "a cluster")
            from timebandits.lab.cluster import connected

            options["executor"], options["jobs"] = stack.enter_context(
                connected(cluster, options["jobs"])
            )
        progress = stack.enter_context(progress_bar())
        for play in plays:
            outcomes.append(play(progress=progress, **options))
