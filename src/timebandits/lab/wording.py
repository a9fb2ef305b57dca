"""Figures and notes in words, the same at the prompt and on the page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import Final

from timebandits.balance.estimates import Estimate
from timebandits.balance.measures import USES_PREFIX, WORTH_PREFIX, Measure, ReportSection, Unit
from timebandits.balance.trial import Result
from timebandits.balance.verdict import Finding, Flag
from timebandits.bots.levels import INSTINCT, has_budget
from timebandits.engine import Rules
from timebandits.lab.simulation import Report
from timebandits.lab.sweeps.goals import EXTREMES, Aim, Goal, extreme_card
from timebandits.lab.sweeps.grid import Cell, Sweep
from timebandits.lab.tournament import Standings
from timebandits.text.rulebook import left_out
from timebandits.text.words import counted, listed, sentences

Outcome = Report | Standings | Sweep

WORTH: Final = (
    "Worth is how many more games in 100 a player wins with the card in their opening hand, rather "
    "than a random card. Uses are how often, in a game, one copy's ability is paid for or set off; "
    "for other cards, how often one is played. Both depend on the bots. Cards on one line play "
    "alike."
)
FUN: Final = (
    "An idle turn has no journey, recruit, steal or Event. Behind means on fewer points than "
    "someone when half of the deck was drawn. A real choice has more than one kind of move. "
    "Normal beats easy is the share that one normal bot wins among easy ones, in extra games: the "
    "further above an equal share, the more skill counts."
)
NOISE: Final = "beyond noise on the same deals, allowing for the number of comparisons"
RANKING: Final = (
    "The settings that break the fewest goals come first. Among those, the nearest misses come "
    "first, and then those with the most room to spare."
)
_AIMS: Final = {Aim.AT_MOST: "at most", Aim.AT_LEAST: "at least", Aim.NEAR: "near"}
_LEADS: Final = {
    "wins": "Wins: ",
    "decided": "Decided by ",
    "worth": "Worth of ",
    "uses": "Uses of ",
}
INTERRUPTED: Final = "Interrupted: these are the games that were finished."
_ALL_CLEAR: Final = "No card, seat or pace is clearly out of line in these games."
_ROUGH_WORTH: Final = 0.05


def attention(result: Result) -> list[tuple[str, Finding]]:
    """Each finding with its flag in words, the sure ones first."""
    sure = [(str(each.flag), each) for each in result.findings]
    return sure + [(f"{each.flag}?", each) for each in result.unconfirmed]


def assurance(result: Result) -> str:
    """How far the flags, or the lack of them, can be trusted."""
    reaches = [it.reach for key, it in result.figures.items() if key.startswith(WORTH_PREFIX)]
    if None in reaches:
        return "These games are too few to judge the cards."
    widest = max(filter(None, reaches), default=0)
    return sentences(
        "" if attention(result) else _ALL_CLEAR,
        "A flag with ? is likely, and more games would settle it." if result.unconfirmed else "",
        f"So few games can hide a fault: a card's worth may be out by {100 * widest:.0f}."
        if widest > _ROUGH_WORTH
        else "",
    )


def sections(report: Report, with_uses: bool = False) -> list[tuple[ReportSection, list[Measure]]]:
    """The measures as they are shown: cards from the strongest down, under any rule set."""

    def rank(measure: Measure) -> float:
        if not measure.section.is_worth:
            return 0
        figures = (result.figures.get(measure.key) for result in report.results)
        return -max(figure.value for figure in figures if figure)

    return [
        (section, sorted(group, key=rank))
        for section, group in groupby(report.measures, lambda measure: measure.section)
        if with_uses
        or section is not ReportSection.USES  # or else they stand beside each card's worth
    ]


def uses(result: Result, worth_key: str) -> Estimate | None:
    """Of the cards that have this worth."""
    name = worth_key.removeprefix(WORTH_PREFIX)
    return result.figures.get(USES_PREFIX + name) if name != worth_key else None


def flag(result: Result, key: str) -> str:
    """The most pressing one for this figure or, for a worth, for its cards."""
    keys = (key, key.replace(WORTH_PREFIX, USES_PREFIX, 1))
    return next((finding.flag for finding in result.findings if finding.key in keys), "")


def setting(report: Report) -> str:
    """As in "1,000 games of 4 players, by normal bots, from seed 1"."""
    each = " under each rule set" if len(report.results) > 1 else ""
    return (
        f"{counted(report.games, 'game')} of {len(report.bots)} players{each}, "
        f"by {_bots(report.bots)}, from seed {report.seed}"
    )


def sweep_setting(sweep: Sweep) -> str:
    return (
        f"{counted(len(sweep.cells), 'combination')} of {counted(sweep.games, 'game')} "
        f"on the same deals, by {_bots(sweep.bots)}, from seed {sweep.seed}"
    )


def notes(outcome: Outcome) -> list[str]:
    """What a reader must know, lest the figures mislead."""
    found = list(dict.fromkeys(filter(None, map(left_out, _rule_sets(outcome)))))
    if isinstance(outcome, Standings):
        found += [
            f"{bot.name} lost {counted(bot.illegal, 'game')} by an illegal move."
            for bot in outcome.bots
            if bot.illegal
        ]
    elif INSTINCT.name in outcome.bots:
        found.append(f"{INSTINCT.name} is the instinct of hard alone, with no search.")
    if isinstance(outcome, Report):
        found += _report_notes(outcome)
    if isinstance(outcome, Sweep):
        found += _sweep_notes(outcome)
    return found


def _sweep_notes(sweep: Sweep) -> Iterator[str]:
    for axis in sweep.idle_axes:
        yield f"Varying {axis} changed nothing in these games."
    lacking: Counter[str] = Counter()
    for cell in sweep.cells:
        lacking.update({goal.key.partition(".")[2]: 1 for goal in cell.lacking(sweep.goals)})
    for card, count in lacking.items():
        yield (
            f"In {count:,} of {counted(len(sweep.cells), 'combination')}, {card} is not in the "
            "deck, so its goal cannot be met. Those settings are ranked last."
        )


def _report_notes(report: Report) -> Iterator[str]:
    first, *others = results = report.results
    flags = {finding.flag for result in results for finding in result.findings}
    if all(map(has_budget, report.bots)) and Flag.DISAGREE not in flags:
        yield "normal played the same deals, and does not clearly disagree about any card."
    undealt = dict.fromkeys(
        card.name
        for result in results
        for card in chain(*result.rules.crews)
        if card not in result.rules.deck
    )
    if undealt:
        yield f"Only in a starting crew, so never dealt and not measured: {listed(undealt)}."
    unlike = [
        each.label
        for each in report.measures
        if each.section is ReportSection.USES
        and each.key in first.figures
        and any(each.key in it.figures and each.key not in it.changes for it in others)
    ]
    if unlike:
        yield (
            f"The uses of {listed(unlike)} cannot be compared: where a card has a price or a "
            "moment, only that is counted."
        )


def _rule_sets(outcome: Outcome) -> list[Rules]:
    if isinstance(outcome, Standings):
        return [outcome.rules]
    return [it.rules for it in (outcome.cells if isinstance(outcome, Sweep) else outcome.results)]


def fresh_deals(sweep: Sweep) -> str:
    return f"Played again on {counted(sweep.games, 'fresh deal')}, from seed {sweep.fresh_seed}"


def which_card(goal: Goal, cell: Cell) -> str:
    """For a goal for every card, the one that is furthest out, as in " (Kevin)"."""
    return f" ({extreme_card(goal.key, cell.figures)})" if goal.key in EXTREMES else ""


def aim(goal: Goal, unit: Unit) -> str:
    """As in "at most 20%"."""
    if unit is Unit.COUNT:
        return f"{_AIMS[goal.aim]} {goal.target:g}"
    target = 100 * goal.target
    return _AIMS[goal.aim] + (f" {target:g}%" if unit is Unit.SHARE else f" {target:+g}")


def title(measure: Measure) -> str:
    """A label that needs no section above it."""
    group = measure.key.partition(".")[0]
    lead = _LEADS.get(group, "")
    return lead + (measure.label.lower() if group in ("wins", "decided") else measure.label)


def _bots(names: Sequence[str]) -> str:
    return f"{names[0]} bots" if len(set(names)) == 1 else f"{listed(names)} in that order"
