"""Options in, one call out. A command imports its work only when it runs, so --help is instant."""

from typing import Any

import click

from timebandits import RulesError, __version__
from timebandits.cli import deck, lab, play, review, serve, site
from timebandits.engine import COMPILED
from timebandits.errors import UserError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, RulesError) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(
    __version__,
    message=f"timebandits %(version)s ({'compiled' if COMPILED else 'interpreted'} engine)",
)
@click.pass_context
def main(ctx: click.Context) -> None:
    """Time Bandits: race to steal the most treasure from history.

    With no command, this opens the table in your browser.
    """
    if ctx.invoked_subcommand is None:
        # With a context of its own, since ctx.invoke would skip the options' callbacks.
        command = main.commands["serve"]
        command.invoke(command.make_context("serve", [], parent=ctx))


for _module in (serve, site, play, review, deck, lab):
    for _command in _module.COMMANDS:
        main.add_command(_command)
