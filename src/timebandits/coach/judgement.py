"""The one judgement behind hints, warnings and reviews. docs/coach.md explains the method.

It reads a view and nothing else, and always says the same of the same view.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

import numpy as np

from timebandits.bots.ending import Ending, can_solve
from timebandits.bots.search import Run, Search, has_networks
from timebandits.coach.choices import Choice, cards_due, each_copy, lets_go, letting_go, whole
from timebandits.coach.reasons.drawbacks import is_idle
from timebandits.coach.reasons.facts import Facts
from timebandits.engine import Rules, View, sample_game
from timebandits.engine.core.dice import Dice, nth_seed
from timebandits.match.offers import offers

_SMALLEST: Final = 0.01  # a smaller loss is nobody's mistake
_CLEAR: Final = 0.02  # and a smaller one is worth no warning
_WAYS_TO_LET_GO: Final = 6
_UNTHINKABLE: Final = -7.0  # log odds, against the likeliest choice
_TOSS_UP: Final = 0.9  # nearer than this, the instinct has no real preference
# Each round of a comparison: its deals, and the most rivals that it has room for.
Rounds = tuple[tuple[int, int], ...]
_GLANCE: Final = ((8, 3), (16, 2))
_RACE: Final = ((8, 6), (16, 3), (32, 2), (64, 1))
_CHECK: Final = ((24, 1), (40, 1), (64, 1))
# A game that is played out or solved ends in a win or a loss, which takes more deals to average.
_PLAYED_OUT: Final = 6
_SOLVED: Final = 4
_USUAL_TURNS: Final = 40


class Edge(NamedTuple):
    """How much more often one choice wins than another."""

    gain: float
    noise: float  # its standard error
    deals: int

    @property
    def at_least(self) -> float:
        return self.gain - 2.5 * self.noise

    @property
    def at_most(self) -> float:
        return self.gain + 2 * self.noise

    @property
    def is_likely(self) -> bool:
        return self.gain >= max(_SMALLEST, self.noise)

    @property
    def is_real(self) -> bool:
        return self.gain >= _SMALLEST and self.at_least > 0

    @property
    def is_clear(self) -> bool:
        return self.gain >= _CLEAR and self.is_real


def trusts_networks(rules: Rules, players: int) -> bool:
    """A draw that costs one card can run through the deck, which the judge does not foresee."""
    return has_networks(rules, players) and rules.fidgit_price > 1


def game_length(rules: Rules) -> int:
    """In usual games. So many times fewer are played out, as each costs more."""
    return max(1, len(rules.cards) // rules.draw // _USUAL_TURNS)


class Judgement:
    def __init__(self, view: View) -> None:
        self._offers = offers(view)
        if not self._offers:
            raise ValueError(f"seat {view.seat} has no move to choose: it is not being asked")
        self._view = view
        self._dice = Dice(0)
        self._search = Search(view, self._dice, trusts_networks(view.rules, view.players))
        self._search.suspect()
        self._scales: Search | Ending = self._search
        self._all_or_nothing = view.deck_size == 0 or not self._search.learned
        self._scale = 1 if self._search.learned else max(1, _PLAYED_OUT // game_length(view.rules))
        if can_solve(view):
            self._scales, self._scale = Ending(self._search), _SOLVED
        self._odds = self._whole_offers() | self._ways_to_let_go()
        # The likeliest first; and of a heist and its first step, the heist.
        self.choices = sorted(self._odds, key=lambda each: (-self._odds[each], -len(each.actions)))

    @cached_property
    def best(self) -> Choice:
        """The likeliest useful choice, unless another beats it by more than the noise."""
        if planned := self._rest_of_plan():
            return planned
        # Cards are not thrown away on a hunch: such a choice has to win its comparison.
        facts = Facts(self._view)
        useful = (each for each in self.choices if not is_idle(facts, each.moves))
        likeliest = next(useful, self.choices[0])
        rivals = [each for each in self.choices if each != likeliest]
        edges = self._compare(likeliest, rivals, _RACE)

        def wins(rival: Choice) -> bool:
            is_a_toss_up = self._odds[likeliest] - self._odds[rival] < _TOSS_UP
            if is_a_toss_up and not is_idle(facts, rival.moves):
                return edges[rival].is_likely
            return edges[rival].at_least > 0

        better = filter(wins, edges)
        return max(better, key=lambda rival: edges[rival].at_least, default=likeliest)

    def loss(self, choice: Choice) -> Edge:
        """Against the best choice, on other deals than those that made it look best."""
        if choice.actions == self.best.actions:
            return Edge(0.0, 0.0, 0)
        return self.edge(self.best, choice)

    def edge(self, choice: Choice, over: Choice) -> Edge:
        return self._compare(over, [choice], _CHECK)[choice]

    def glance(self, choice: Choice) -> dict[Choice, Edge]:
        """A rough edge for each tempting rival, to tell whether a closer look is worthwhile."""
        floor = _UNTHINKABLE + self._odds[self.choices[0]]
        rivals = [
            rival
            for rival in self.choices
            if rival.actions != choice.actions
            and (self._odds[rival] > floor or self._view.deck_size == 0)
        ]
        return self._compare(choice, rivals, _GLANCE)

    def recount(self, choice: Choice, over: Choice, deals: int) -> Edge:
        """An edge from so many deals that no verdict has used, for checking the coach."""
        rounds = ((-(-deals // (20 * self._scale)), 1),) * 20
        return self._compare(over, [choice], rounds, to_the_end=True)[choice]

    def _compare(
        self, base: Choice, rivals: Sequence[Choice], rounds: Rounds, to_the_end: bool = False
    ) -> dict[Choice, Edge]:
        """Each rival's edge over the base. One drops out as soon as it cannot be the best."""
        self._dice.state = nth_seed(len(self._view.history), sum(deals for deals, _ in rounds))
        sums = {rival: np.zeros(3) for rival in rivals}
        edges: dict[Choice, Edge] = {}
        for deals, room in rounds:
            if not (rivals := rivals[:room]):
                break
            runs = [each.actions for each in (base, *rivals)]
            outcomes = self._scales.weigh_runs(runs, deals * self._scale)
            for rival, gains in zip(rivals, (outcomes[:, 1:] - outcomes[:, :1]).T, strict=True):
                sums[rival] += (len(gains), gains.sum(), gains @ gains)
                edges[rival] = self._edge(*sums[rival].tolist())
            if to_the_end:
                continue
            bar = max(_SMALLEST, *(edge.at_least for edge in edges.values()))
            rivals = [rival for rival in rivals if edges[rival].at_most > bar]
            rivals.sort(key=lambda rival: -edges[rival].gain)
            if len(rivals) == 1 and edges[rivals[0]].gain > 4.5 * edges[rivals[0]].noise:
                break
        return edges

    def _edge(self, deals: float, total: float, squares: float) -> Edge:
        # A few deals that happen to agree prove little, so a little spread is always assumed.
        spread = max(0.0, squares - total**2 / deals) + (0.3 if self._all_or_nothing else 0.005)
        return Edge(total / deals, spread**0.5 / deals, int(deals))

    def _whole_offers(self) -> dict[Choice, float]:
        unlike: dict[Run, Choice] = {}
        for offer in self._offers:
            if not lets_go(self._view, offer):
                unlike.setdefault(whole(offer).actions, whole(offer))
        steps = self._steps([run[:done] for run in unlike for done in range(len(run))])
        return {
            choice: sum(steps[run[:done]][action] for done, action in enumerate(run))
            for run, choice in unlike.items()
        }

    def _ways_to_let_go(self) -> dict[Choice, float]:
        """The likeliest few sets of cards, found a card at a time."""
        cards = [offer for offer in self._offers if lets_go(self._view, offer)]
        if not cards:
            return {}
        actions = {offer.moves[0].action for offer in cards}
        ways: dict[Run, float] = {(): 0.0}
        for _ in range(cards_due(self._view)):
            longer = [
                (ways[run] + odds, tuple(sorted((*run, action))))
                for run, step in self._steps(list(ways)).items()
                for action, odds in step.items()
                if action in actions
            ]
            ways = {}
            for odds, run in sorted(longer, reverse=True):
                if len(ways) < _WAYS_TO_LET_GO:
                    ways.setdefault(run, odds)
        return {letting_go(each_copy(self._view, cards), run): odds for run, odds in ways.items()}

    def _steps(self, runs: Sequence[Run]) -> dict[Run, dict[int, float]]:
        """After each run, the log odds of each action against the likeliest."""
        runs = list(dict.fromkeys(runs))
        leanings = self._search.leanings(runs) if runs else []
        return {
            run: {action: odds - max(step.values()) for action, odds in step.items()}
            for run, step in zip(runs, leanings, strict=True)
        }

    def _rest_of_plan(self) -> Choice | None:
        """Halfway through the discard or payment that was best, the best is to finish it."""
        view = self._view
        history = view.history
        if not (history and cards_due(view)):
            return None
        last = history[-1]
        if (
            last.question is not view.question
            or last.seat != view.seat
            or last.move.is_use
            or last.drew
        ):
            return None
        before = sample_game(view, seed=0).rewound(len(history) - 1).view(view.seat)
        rest = Counter(judge(before).best.actions)
        rest[last.move.action] -= 1
        return (
            letting_go(each_copy(view, self._offers), rest.elements())
            if min(rest.values()) >= 0
            else None
        )


# A question's warnings and its hint share one, and the next question may ask what was planned.
judge: Final = lru_cache(maxsize=8)(Judgement)
