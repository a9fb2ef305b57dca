"""The report's plots, as SVG. Of the user's text they hold only the names of invented cards."""

import io
from collections.abc import Sequence
from typing import Final

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator

from timebandits.art import fonts, palette
from timebandits.balance.measures import WORTH_PREFIX, Measure, ReportSection, Unit
from timebandits.lab.simulation import Report

# One for each rule set. Neighbours differ in lightness as well as hue.
COLOURS: Final = (
    *(palette.DUSK, palette.BRASS, palette.EMBER, "#7fc4b4"),
    *(palette.NIGHT, "#c79bc9", palette.BRONZE, "#a9b2c4"),
)
_WIDTH: Final = 4.2  # inches: about a phone's width, so that the labels stay readable there
_LONGEST_LABEL: Final = 24
_AXES: Final = {
    ReportSection.WINS: "% of games; the dashed line is an equal share",
    ReportSection.LENGTH: "Decisions in a game",
    ReportSection.FUN: "% of turns, of players or of games",
    ReportSection.DECIDED: "% of games",
    ReportSection.EVENTS: "In the average game",
    ReportSection.KINDS: "More wins in 100 games than with a random card",
    ReportSection.CHARACTERS: "More wins in 100 games than with a random card",
}


def plot(report: Report, section: ReportSection, measures: Sequence[Measure]) -> bytes:
    fontManager.addfont(fonts.REGULAR.path)
    with mpl.rc_context():
        mpl.rcdefaults()  # the user's own settings are for other plots
        mpl.rc("font", family=fonts.REGULAR.family, size=12.5)
        mpl.rc("text", color=palette.INK, parse_math=False)
        mpl.rc("svg", hashsalt="timebandits")
        figure = Figure((_WIDTH, 2.6), layout="constrained")
        axes = figure.add_subplot()
        if section is ReportSection.LENGTH:
            _lengths(axes, report)
        else:
            alike = [each for each in measures if each.unit is measures[0].unit]
            figure.set_figheight(0.65 + len(alike) * (0.2 + 0.12 * len(report.results)))
            _bars(axes, report, alike)
        if section is ReportSection.WINS:
            axes.axvline(100 / len(report.bots), color=palette.INK, linewidth=1, dashes=(4, 3))
        axes.set_xlabel(_AXES[section], loc="right", fontsize=11.5)
        axes.set_axisbelow(True)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelcolor=palette.INK)
        drawing = io.BytesIO()
        figure.savefig(drawing, format="svg", transparent=True, metadata={"Date": None})
    return drawing.getvalue()


def _bars(axes: Axes, report: Report, measures: Sequence[Measure]) -> None:
    rivals = len(report.results)
    thickness = 0.74 / rivals
    scale = 1 if measures[0].unit is Unit.COUNT else 100
    for rival, result in enumerate(report.results):
        for row, measure in enumerate(measures):
            if figure := result.figures.get(measure.key):
                middle = row + (rival - (rivals - 1) / 2) * thickness
                axes.barh(middle, scale * figure.value, thickness, color=COLOURS[rival])
                if figure.low is not None and figure.high is not None:
                    ends = (scale * figure.low, scale * figure.high)
                    axes.plot(ends, (middle, middle), "|-", color=palette.INK, lw=1, ms=4)
    axes.set_yticks(range(len(measures)), [_label(measure) for measure in measures])
    axes.set_ylim(len(measures) - 0.5, -0.5)
    axes.axvline(0, color=palette.INK, linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=(1, 2, 5, 10)))
    axes.grid(axis="x", color=palette.BRONZE, alpha=0.2)


def _label(measure: Measure) -> str:
    if not measure.section.is_worth:
        return measure.label
    name = measure.key.removeprefix(WORTH_PREFIX)
    if not fonts.covers(fonts.REGULAR, name):
        return "(named in the table)"
    name = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
    is_shared = measure.section is ReportSection.CHARACTERS and ", " in measure.label
    return f"Like {name}" if is_shared else name


def _lengths(axes: Axes, report: Report) -> None:
    for result, colour in zip(report.results, COLOURS, strict=False):
        edges = np.arange(min(result.lengths), max(result.lengths) + 2)
        shares = [100 * result.lengths.get(length, 0) / report.games for length in edges[:-1]]
        axes.stairs(shares, edges - 0.5, fill=True, facecolor=(colour, 0.55), ec=colour, lw=1)
    axes.set_ylabel("% of games", fontsize=11.5)
    axes.axhline(0, color=palette.INK, linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes.grid(axis="y", color=palette.BRONZE, alpha=0.2)
