"""What `arena` prints."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from timebandits.lab import wording
from timebandits.lab.measures import Unit
from timebandits.lab.tables.parts import marked_change, new_table
from timebandits.lab.tournament import Standings


def show_standings(console: Console, standings: Standings) -> None:
    console.print(
        f"{wording.games(standings.games)} of {standings.players} players on "
        f"{wording.games(standings.deals, 'deal')}, from seed {standings.seed}, "
        f"in {standings.seconds:.1f} s."
    )
    table = new_table("Bot", "Wins", "95% interval", "Lead over next", "Thinks")
    for bot in standings.bots:
        table.add_row(
            bot.name + (f" (each of {bot.seats})" if bot.seats > 1 else ""),
            Text(wording.value(bot.share, Unit.SHARE), "bold"),
            Text(wording.interval(bot.share, Unit.SHARE), "dim"),
            marked_change(bot.lead, Unit.POINTS),
            _duration(bot.think_ms),
        )
    console.print(table)
    console.print(
        f"Rules: {standings.rules.name}. An equal share is {1 / standings.players:.1%}. "
        f"* marks a lead {wording.NOISE}. Thinking is CPU time for each real decision.",
        style="dim",
    )
    console.print(_head_to_head(standings))
    console.print(
        "Ratings are on the Elo scale and average 1500, ± a 95% interval. Head to head is the "
        "row's share of the games that it or the column won, when they met.",
        style="dim",
    )


def _head_to_head(standings: Standings) -> Table:
    numbers = range(1, len(standings.bots) + 1)
    table = new_table("Bot", "Rating", *(f"v {number}" for number in numbers))
    for number, bot in zip(numbers, standings.bots, strict=True):
        rating, _, high = bot.rating
        shares = [bot.against.get(rival.name) for rival in standings.bots]
        table.add_row(
            f"{number} {bot.name}",
            Text(f"{rating:.0f}", "bold")
            + Text("" if high is None else f" ±{high - rating:.0f}", "not bold dim"),
            *("" if share is None else f"{share:.1%}" for share in shares),
        )
    return table


def _duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return ""
    return f"{milliseconds:,.1f} ms" if milliseconds >= 1 else f"{milliseconds:.2g} ms"
