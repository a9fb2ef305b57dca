"""The one judgement behind hints, warnings and reviews. docs/coach.md explains the method.

It reads a view and nothing else, and always says the same of the same view.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

import numpy as np

from timebandits.bots.ending import Ending, can_solve
from timebandits.bots.search import Run, Search
from timebandits.coach.choices import Choice, cards_due, each_copy, lets_go, letting_go, whole
from timebandits.coach.reasons.drawbacks import is_empty_threat, is_idle
from timebandits.coach.reasons.facts import Facts, imagined
from timebandits.engine import Question, View
from timebandits.engine.core.dice import Dice, nth_seed
from timebandits.match.offers import Offer, offers

_MISTAKE: Final = 0.02  # the least loss that is one
_WORTH_A_SWITCH: Final = 0.01
_WAYS_TO_LET_GO: Final = 6
_UNTHINKABLE: Final = -7.0  # log odds, against the likeliest choice
_TOSS_UP: Final = 0.9  # nearer than this, the instinct has no real preference
# The deals in each round of a comparison.
_RACE: Final = (8, 16, 32, 64)
_ROOM_IN_RACE: Final = (6, 3, 2, 1)  # for rivals
_CHECK: Final = (24, 40, 64)
_SOLVED: Final = 4  # times as many deals, since each ends in a plain win or loss
_STEPS_OF_A_HEIST: Final = (
    (Question.TRAVEL, Question.DESTINATION),
    (Question.DESTINATION, Question.RECRUIT),
)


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
        return self.gain >= max(_WORTH_A_SWITCH, self.noise)

    @property
    def is_real(self) -> bool:
        return self.gain >= _MISTAKE and self.at_least > 0

    @property
    def is_sure(self) -> bool:
        return self.gain > 4.5 * self.noise

    @property
    def reversed(self) -> "Edge":
        return self._replace(gain=-self.gain)


_Selection = Callable[[dict[Choice, Edge], list[Choice]], list[Choice]]


class Judgement:
    def __init__(self, view: View) -> None:
        self._offers = offers(view)
        if not self._offers:
            raise ValueError(f"seat {view.seat} has no move to choose: it is not being asked")
        self._view = view
        self._facts = Facts(view)
        self._dice = Dice(0)
        self._search = Search(view, self._dice)
        self._search.suspect()
        self._scales: Search | Ending = self._search
        self._all_or_nothing = view.deck_size == 0
        self._scale = 1
        if can_solve(view):
            self._scales, self._scale = Ending(self._search), _SOLVED
        self._odds = self._whole_offers() | self._ways_to_let_go()
        # The likeliest first; and of a heist and its first step, the heist.
        self.choices = sorted(self._odds, key=lambda each: (-self._odds[each], -len(each.actions)))

    @cached_property
    def best(self) -> Choice:
        """The likeliest useful choice, unless another beats it by more than the noise."""
        if planned := self._rest_of_plan:
            if cards_due(self._view):
                return letting_go(each_copy(self._view, self._offers), planned)
            steps = (choice for choice in self.choices if choice.begins(planned))
            return max(steps, key=lambda choice: len(choice.actions))
        likeliest, edges = self._race

        def wins(rival: Choice) -> bool:
            is_a_toss_up = self._odds[likeliest] - self._odds[rival] < _TOSS_UP
            if is_a_toss_up and not is_idle(self._facts, rival.moves):
                return edges[rival].is_likely
            return edges[rival].at_least > 0

        better = filter(wins, self._in_earnest(edges))
        return max(better, key=lambda rival: edges[rival].at_least, default=likeliest)

    @property
    def matters(self) -> bool:
        """Whether the choices seem far enough apart for one of them to be a mistake."""
        edges = () if self._rest_of_plan else self._race[1].values()
        return any(abs(edge.gain) >= max(_MISTAKE, edge.noise) for edge in edges)

    def next_best(self) -> tuple[Choice, float] | None:
        """The most tempting of the other choices, and a rough figure for what it loses."""
        if self._rest_of_plan:
            return None
        best, (likeliest, edges) = self.best, self._race
        gains = {likeliest: 0.0} | {rival: edge.gain for rival, edge in edges.items()}
        floor = _UNTHINKABLE + self._odds[self.choices[0]]
        tempting = [
            rival
            for rival in gains
            if not (rival.begins(best.actions) or best.begins(rival.actions))
            and (self._odds[rival] > floor or self._view.deck_size == 0)
        ]
        rival = max(tempting, key=gains.__getitem__, default=None)
        return (rival, gains[best] - gains[rival]) if rival else None

    def choice_of(self, offer: Offer) -> Choice:
        """What tapping it comes to, for a player who then does as well as they can."""
        choice, best = whole(offer), self.best
        if not lets_go(self._view, offer):
            return best if choice.begins(best.actions) else choice
        (action,) = choice.actions
        ways = [way for way in (best, *self.choices) if lets_go(self._view, way.offers[0])]
        swapped_in = (action, *ways[0].actions[:-1])
        fitting = next((way for way in ways if action in way.actions), None)
        return fitting or letting_go(each_copy(self._view, self._offers), swapped_in)

    def losses(self, choices: Iterable[Choice]) -> dict[Run, Edge]:
        """The best choice's edge over each, on other deals than those that made it look best.

        Each comes out as it would if it were weighed alone, so a review agrees with a warning.
        """

        def unsettled(edges: dict[Choice, Edge], rivals: list[Choice]) -> list[Choice]:
            losses = ((rival, edges[rival].reversed) for rival in rivals)
            return [rival for rival, loss in losses if loss.at_most > _MISTAKE and not loss.is_sure]

        unlike = {choice.actions: choice for choice in choices}
        unlike.pop(self.best.actions, None)
        edges = self._compare(self.best, list(unlike.values()), _CHECK, unsettled)
        found = {rival.actions: edge.reversed for rival, edge in edges.items()}
        return found | {self.best.actions: Edge(0.0, 0.0, 0)}

    def loss(self, choice: Choice) -> Edge:
        return self.losses([choice])[choice.actions]

    def recount(self, choices: Sequence[Choice], deals: int) -> dict[Choice, Edge]:
        """Their losses over so many deals that no verdict has used, for checking the coach."""
        rounds = (-(-deals // (17 * self._scale)),) * 17
        edges = self._compare(self.best, list(choices), rounds, lambda _, rivals: rivals)
        return {choice: edge.reversed for choice, edge in edges.items()}

    @cached_property
    def _race(self) -> tuple[Choice, dict[Choice, Edge]]:
        """The likeliest useful choice, and the others' edges over it."""
        # The first step of a run that the instinct would finish is the same choice again.
        runners = [
            choice
            for place, choice in enumerate(self.choices)
            if not any(choice.begins(longer.actions) for longer in self.choices[:place])
        ]
        # Cards are not thrown away on a hunch: such a choice has to win its comparison.
        earnest = self._in_earnest(runners)
        useful = (each for each in earnest if not is_idle(self._facts, each.moves))
        likeliest = next(useful, earnest[0])
        room = iter(_ROOM_IN_RACE)

        def contenders(edges: dict[Choice, Edge], rivals: list[Choice]) -> list[Choice]:
            bar = max(_WORTH_A_SWITCH, *(edge.at_least for edge in edges.values()))
            rivals = [rival for rival in rivals if edges[rival].at_most > bar]
            if len(rivals) == 1 and edges[rivals[0]].is_sure:
                return []
            return sorted(rivals, key=lambda rival: -edges[rival].gain)[: next(room, 0)]

        rivals = [each for each in runners if each != likeliest][: next(room)]
        return likeliest, self._compare(likeliest, rivals, _RACE, contenders)

    def _in_earnest(self, choices: Iterable[Choice]) -> list[Choice]:
        """The sampled rivals sometimes answer an empty threat, which no advice may count on."""
        return [each for each in choices if not is_empty_threat(self._facts, each.moves)]

    def _compare(
        self, base: Choice, rivals: list[Choice], rounds: Sequence[int], staying_in: _Selection
    ) -> dict[Choice, Edge]:
        """Each rival's edge over the base, from the rounds of deals that it stays in for."""
        self._dice.state = nth_seed(len(self._view.history), sum(rounds))
        sums = {rival: np.zeros(3) for rival in rivals}
        edges: dict[Choice, Edge] = {}
        for deals in rounds:
            if not rivals:
                break
            runs = [each.actions for each in (base, *rivals)]
            outcomes = self._scales.weigh_runs(runs, deals * self._scale)
            for rival, gains in zip(rivals, (outcomes[:, 1:] - outcomes[:, :1]).T, strict=True):
                sums[rival] += (len(gains), gains.sum(), gains @ gains)
                edges[rival] = self._edge(*sums[rival].tolist())
            rivals = staying_in(edges, rivals)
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

    @cached_property
    def _rest_of_plan(self) -> Run:
        """Halfway through the heist, discard or payment that was best, the best is to finish it."""
        view = self._view
        history = view.history
        last = history[-1] if history else None
        if not last or last.seat != view.seat or last.move.is_use or last.draws:
            return ()
        goes_on = cards_due(view) and last.question is view.question
        if not (goes_on or (last.question, view.question) in _STEPS_OF_A_HEIST):
            return ()
        before = judge(imagined(view).rewound(len(history) - 1).view(view.seat))
        plan = list(before._rest_of_plan or before.best.actions)
        if last.move.action not in (plan if goes_on else plan[:1]):
            return ()
        plan.remove(last.move.action)
        return tuple(plan)


# A question's warnings and its hint share one, and the next question may ask what was planned.
judge: Final = lru_cache(maxsize=8)(Judgement)
