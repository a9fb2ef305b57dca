"""Figures and notes in words, the same at the prompt and on the page."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Final

from timebandits.lab.estimates import Estimate
from timebandits.lab.measures import WORTH_PREFIX, Measure, Section, Unit
from timebandits.lab.simulation import Report
from timebandits.lab.sweeps.goals import Aim, Goal
from timebandits.lab.sweeps.grid import Sweep
from timebandits.lab.tournament import Standings
from timebandits.text.words import counted, listed

WORTH: Final = (
    "Worth is how many points likelier a place is to win with the card in its opening hand, "
    "rather than a random card. The shuffle alone decides who is dealt what, so neither luck "
    "later on nor turn order can pose as worth. It is worth to these bots. Cards on one line "
    "are alike to the rules."
)
FUN: Final = (
    "An idle turn has no journey, recruit or steal. Behind means on fewer points than someone "
    "when half of the deck was drawn. A real choice has more than one kind of move. Normal beats "
    "easy is the share that one normal bot wins among easy ones, in extra games: the further "
    "above an equal share, the more skill counts."
)
NOISE: Final = "beyond noise on the same deals, allowing for the number of comparisons"
RANKING: Final = (
    "Settings are ranked over all table sizes: by the fewest bounds broken, then by the least "
    "missed, then by the most room to spare."
)
_AIMS: Final = {Aim.AT_MOST: "at most", Aim.AT_LEAST: "at least", Aim.NEAR: "near"}
INTERRUPTED: Final = "Interrupted: these are the games that were finished."


def value(estimate: Estimate, unit: Unit, signed: bool = False) -> str:
    return _number(estimate.value, unit, signed) + (
        "%" if unit is Unit.SHARE and not signed else ""
    )


def interval(estimate: Estimate, unit: Unit, signed: bool = False) -> str:
    if estimate.low is None or estimate.high is None:
        return "too few games"
    return f"{_number(estimate.low, unit, signed)} to {_number(estimate.high, unit, signed)}"


def margin(estimate: Estimate, unit: Unit) -> str:
    """The longer side of the interval."""
    if estimate.low is None or estimate.high is None:
        return "±?"
    reach = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return "±" + _number(reach, unit, False).lstrip("+")


def _number(number: float, unit: Unit, signed: bool) -> str:
    sign = "+" if signed or unit is Unit.POINTS else "-"
    return f"{number:{sign}z.2f}" if unit is Unit.COUNT else f"{100 * number:{sign}z.1f}"


def sections(report: Report) -> list[tuple[Section, list[Measure]]]:
    """The measures as they are shown: cards from the best down, under the first rule set."""
    figures = report.results[0].figures

    def rank(measure: Measure) -> float:
        worth = measure.section in (Section.KINDS, Section.CHARACTERS)
        return -figures[measure.key].value if worth and measure.key in figures else 1

    return [
        (section, sorted(group, key=rank))
        for section, group in groupby(report.measures, lambda measure: measure.section)
    ]


def setting(report: Report) -> str:
    """As in "1,000 games of 4 players, by normal bots, from seed 1"."""
    each = " under each rule set" if len(report.results) > 1 else ""
    return (
        f"{games(report.games)} of {len(report.bots)} players{each}, "
        f"by {_bots(report.bots)}, from seed {report.seed}"
    )


def sweep_setting(sweep: Sweep) -> str:
    return (
        f"{games(len(sweep.cells), 'cell')} of {games(sweep.games)} on the same deals, "
        f"by {_bots(sweep.bots)}, from seed {sweep.seed}"
    )


def notes(outcome: Report | Standings | Sweep) -> list[str]:
    """What a reader must know, lest the figures mislead."""
    found = [_networks_note(outcome)]
    if isinstance(outcome, Sweep):
        found += [f"Varying {axis} changed nothing in these games." for axis in outcome.idle_axes]
        lacking = Counter(
            key.removeprefix(WORTH_PREFIX)
            for cell in outcome.cells
            for key in dict.fromkeys(goal.key for goal in cell.lacking(outcome.goals))
        )
        found += [
            f"In {count:,} of {games(len(outcome.cells), 'cell')}, {card} is not in the deck, so "
            "its goal cannot be met. Those settings are ranked last."
            for card, count in lacking.items()
        ]
    return list(filter(None, found))


def _networks_note(outcome: Report | Standings | Sweep) -> str:
    """Empty if `hard` had its networks throughout, or did not play."""
    if isinstance(outcome, Sweep):
        cells = sum(cell.without_networks for cell in outcome.cells)
        where = f"In {cells:,} of {games(len(outcome.cells), 'cell')}" if cells else ""
    elif isinstance(outcome, Report):
        names = [result.name for result in outcome.results if result.without_networks]
        where = f"Under {listed(names)}" if names else ""
    else:
        where = f"Under {outcome.rules.name}" if outcome.without_networks else ""
    return where and (
        f"{where}, hard played without its networks, which know only rules near the published "
        "ones, and legends for two. It searched by playing deals out as normal would, so it is not "
        "the same bot there."
    )


def fresh_deals(sweep: Sweep) -> str:
    return f"Played again on {games(sweep.games, 'fresh deal')}, from seed {sweep.fresh_seed}"


def aim(goal: Goal, unit: Unit) -> str:
    """As in "at most 20%"."""
    if unit is Unit.COUNT:
        return f"{_AIMS[goal.aim]} {goal.target:g}"
    return f"{_AIMS[goal.aim]} {100 * goal.target:g}{'%' if unit is Unit.SHARE else ' points'}"


def title(measure: Measure) -> str:
    """A label that needs no section above it."""
    group = measure.key.partition(".")[0]
    lead = {"wins": "Wins: ", "decided": "Decided by ", "worth": "Worth of "}.get(group, "")
    return lead + (measure.label.lower() if group in ("wins", "decided") else measure.label)


def games(number: int, noun: str = "game") -> str:
    return counted(number, noun).replace(str(number), f"{number:,}")


def _bots(names: Sequence[str]) -> str:
    return f"{names[0]} bots" if len(set(names)) == 1 else f"{listed(names)} in that order"
