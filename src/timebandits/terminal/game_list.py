"""The list of saved games, and opening one from it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Final

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from timebandits.engine.record import Record
from timebandits.errors import PROGRAM, UserError
from timebandits.files import shown
from timebandits.match.records import tidied
from timebandits.terminal import playing
from timebandits.terminal.answers import simplified
from timebandits.terminal.asking import QUIT
from timebandits.terminal.completion import Phrases
from timebandits.terminal.layout import hanging
from timebandits.terminal.replay import Replay
from timebandits.terminal.review import open_finished, show_review
from timebandits.terminal.saves import SavedGame, open_record, saved_games
from timebandits.terminal.screen import Screen
from timebandits.terminal.seating import bot_kind, people_in, what_is_special
from timebandits.text.words import counted, listed

# Only a page's games are read, so a long list opens as quickly as a short one.
PAGE: Final = 10
NARROW_PAGE: Final = 6
_PHRASES: Final = Phrases(("resume", "replay", "review", "more", "quit"))


def list_games(screen: Screen, *, at_once: bool) -> None:
    games = saved_games()
    if not games:
        screen.say(f"There are no saved games yet. To start one: {PROGRAM} play")
    elif at_once or not screen.is_interactive:
        screen.heading("Saved games", "the latest first")
        for game in games:
            screen.show(hanging([(Text(screen.symbols("•"), "dim"), _stacked(*_facts(game)))]))
            screen.verbatim(f"  {shown(game.path)}")
    else:
        with suppress(EOFError):
            _leaf_through(screen, games)


def _leaf_through(screen: Screen, games: Sequence[SavedGame]) -> None:
    first, size = 0, NARROW_PAGE if screen.is_narrow else PAGE
    _show_page(screen, games, first, size)
    for typed in screen.answers(phrases=_PHRASES):
        has_more = first + size < len(games)
        match simplified(typed).split():
            case [] | ["more"] if has_more:
                first += size
            case ["more"]:
                first = 0
            case []:
                return
            case [word] if word in QUIT:
                return
            case [*verb, number] if verb in ([], ["resume"], ["replay"], ["review"]) and (
                number in map(str, range(1, len(games) + 1))
            ):
                try:
                    if _open(screen, "".join(verb), games[int(number) - 1].path):
                        return
                except UserError as error:
                    screen.say(f"Error: {error}", "refusal")
                    continue
            case _:
                screen.say(f"Choose from 1 to {len(games)}, as in 1 or replay 1.", "refusal")
                continue
        _show_page(screen, games, first, size)


def _open(screen: Screen, verb: str, path: Path) -> bool:
    """Whether a game was played, after which the list is out of date."""
    if verb == "replay":
        Replay(screen, open_record(path)).run(at_once=False)
        return False
    if verb != "review":
        playing.resume(screen, path)
    elif branch := show_review(screen, open_finished(path)):
        playing.start(screen, branch)
    else:
        return False
    return True


def _show_page(screen: Screen, games: Sequence[SavedGame], first: int, size: int) -> None:
    page = games[first : first + size]
    last = first + len(page)
    screen.heading("Saved games", f"{first + 1} to {last} of {len(games)}")
    rows = [
        (Text(f"{number:>{len(str(last))}}", "key"), _facts(game))
        for number, game in enumerate(page, first + 1)
    ]
    if screen.is_narrow:
        screen.show(hanging((key, _stacked(*facts)) for key, facts in rows))
    else:
        fixed = Column(no_wrap=True), Column(no_wrap=True)
        grid = Table.grid(*fixed, Column(overflow="fold"), Column(overflow="fold"), padding=(0, 2))
        for key, facts in rows:
            grid.add_row(key, *facts)
        screen.show(grid)
    screen.gap()
    more = "more, " if len(games) > size else ""
    screen.say(f"Type a number to open that game. Also: replay 1, review 1, {more}quit.", "dim")


def _stacked(when: Text, state: Text, who: Text) -> RenderableType:
    return Group(Text("  ").join([when, state]), who)


def _facts(game: SavedGame) -> tuple[Text, Text, Text]:
    """When it was saved, how it stands, and who plays it."""
    when = Text(f"{datetime.fromtimestamp(game.time):%Y-%m-%d %H:%M}", "dim")
    try:
        record = open_record(game.path)
    except UserError as error:
        cause = str(error).replace(shown(game.path), shown(game.path.name))
        return when, Text("Unreadable", "refusal"), Text(cause)
    if (winner := record.game.winner) is None:
        state = Text(f"{counted(record.game.view(None).deck_size, 'card')} left", "warning")
    else:
        state = Text(f"{tidied(record.names)[winner]} won")
    note = what_is_special(record)
    return when, state, Text.assemble(_players(record), (f" ({note})" if note else "", "dim"))


def _players(record: Record) -> str:
    """As in "Ada, Bo and 2 normal bots"."""
    names = tidied(record.names)
    bots = Counter(bot_kind(each.bot) for each in record.participants if each.bot is not None)
    people = [names[seat] for seat in people_in(record)]
    if people and record.occasion.day:  # its bots are always the same
        return listed(people)
    return listed([*people, *(counted(number, f"{kind} bot") for kind, number in bots.items())])
