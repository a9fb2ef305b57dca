"""Each player's chance of winning through a game, as a strip of bars."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from timebandits.terminal.screen import Screen

_EIGHTHS: Final = " ▁▂▃▄▅▆▇█"
_COLOURS: Final = ("yellow", "cyan", "magenta", "green", "bright_blue", "red")
_SCALE_WIDTH: Final = len(" 100% ")


def show_chart(
    screen: Screen, chances: Sequence[Sequence[float]], names: Sequence[str], marks: Sequence[int]
) -> None:
    """`marks` are moves to point out under the chart, numbered from 1."""
    label_width = min(max(map(cell_len, names)), screen.width // 4)
    margin = label_width + _SCALE_WIDTH
    columns = max(2, screen.width - margin - 2)
    last = len(chances) - 1
    samples = [chances[round(column * last / (columns - 1))] for column in range(columns)]
    height = 4 if len(names) <= 3 else 2
    for seat, name in enumerate(names):
        screen.gap()
        for row, bars in enumerate(strip([sample[seat] for sample in samples], height)):
            label = set_cell_size(name if row == 0 else "", label_width)
            scale = {0: "100%", height - 1: "0%"}.get(row, "")
            bars = screen.symbols(bars)
            screen.show(Text.assemble(label, (f" {scale:>4} ", "dim"), (bars, _COLOURS[seat])))
    axis = "first move".ljust(columns - len("last")) + "last"
    if marks:
        places = [round(mark * (columns - 1) / last) for mark in marks]
        screen.show(Text(_numbered(places), "key"), indent=1 + margin)
    screen.show(Text(axis, "dim"), indent=1 + margin)


def strip(values: Sequence[float], height: int) -> list[str]:
    """Rows of bars, top first, for values from 0 to 1."""
    levels = [round(value * height * 8) for value in values]
    return [
        "".join(_EIGHTHS[min(8, max(0, level - 8 * row))] for level in levels)
        for row in reversed(range(height))
    ]


def _numbered(places: Sequence[int]) -> str:
    """Each number at its place or, if that is taken, just after."""
    line = ""
    for place, number in sorted((place, number) for number, place in enumerate(places, 1)):
        line = line.ljust(place) + str(number)
    return line
