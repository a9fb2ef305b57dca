"""Importing this registers Time Bandits with OpenSpiel as `python_time_bandits`."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any, Final

import pyspiel

from timebandits.adapters.encoding import loss, rewards
from timebandits.adapters.observer import Knowledge, Observer, line, public_lines
from timebandits.engine import PRESETS, Game, IllegalMove, Rules, sample_game
from timebandits.engine.moves import vocabulary_of
from timebandits.engine.rules.data import rules_from_data, rules_to_data
from timebandits.engine.rules.ruleset import PLAYER_COUNTS
from timebandits.expansions.loading import load_rules

DEFAULTS: Final[dict[str, Any]] = {"players": 2, "rules": "published"}
GAME_TYPE: Final = pyspiel.GameType(
    short_name="python_time_bandits",
    long_name="Python Time Bandits",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=PLAYER_COUNTS[-1],
    min_num_players=PLAYER_COUNTS[0],
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=DEFAULTS,
)
_CHANCE: Final = int(pyspiel.PlayerId.CHANCE)
_TERMINAL: Final = int(pyspiel.PlayerId.TERMINAL)
_SPELT_OUT: Final = "hex:"


def _rules_meant(parameter: str) -> Rules:
    if parameter.startswith(_SPELT_OUT):
        return rules_from_data(json.loads(bytes.fromhex(parameter.removeprefix(_SPELT_OUT))))
    return load_rules(parameter)


def _parameter(rules: Rules) -> str:
    """OpenSpiel stores a state with its game's parameters, so they hold the rules and no path.

    It has no way to quote a comma, a bracket or an equals sign.
    """
    if PRESETS.get(rules.name) == rules:
        return rules.name
    return _SPELT_OUT + json.dumps(rules_to_data(rules)).encode().hex()


class TimeBanditsGame(pyspiel.Game):  # type: ignore[misc]
    """A player's action N is `moves[N]`.

    Chance draws card N, which `moves[N]` plays, or names seat S the next in height by `cards + S`.
    """

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = DEFAULTS | (params or {})
        self.rules = _rules_meant(params["rules"])
        params["rules"] = _parameter(self.rules)
        players = len(self.rules.hand_sizes(params["players"]))
        self.moves = vocabulary_of(self.rules).moves
        self.cards = len(vocabulary_of(self.rules).cards)  # the copies of a card are one outcome
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.moves),
            max_chance_outcomes=self.cards + players,
            num_players=players,
            min_utility=loss(players),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.rules.longest_game,
        )
        super().__init__(GAME_TYPE, info, params)

    def __reduce__(self) -> tuple[object, ...]:
        return TimeBanditsGame, (self.get_parameters(),)

    def new_initial_state(self) -> "TimeBanditsState":
        return TimeBanditsState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        return Observer(self.num_players(), self.rules, iig_obs_type, params)


class TimeBanditsState(pyspiel.State):  # type: ignore[misc]
    """Chance draws the height order, and then each card as it leaves the deck.

    The engine draws at once, so until chance has spoken a hand holds stand-ins, which nobody sees.
    """

    def __init__(self, game: TimeBanditsGame) -> None:
        super().__init__(game)
        self.game: Game | None = None  # the engine's, once the heights are known
        self._heights: list[int] = []
        by_name = vocabulary_of(game.rules).by_text
        self._undrawn = sorted(by_name[card.name].order for card in game.rules.deck)
        self._settled = 0  # cards that chance has named
        self._player = _CHANCE

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == _TERMINAL

    def returns(self) -> list[float]:
        return rewards(self.num_players(), self._begun().winner if self.is_terminal() else None)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted([move.order for move in self._begun().legal_moves()])

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._outcomes()
        total = len(outcomes)
        return [(outcome, copies / total) for outcome, copies in Counter(outcomes).items()]

    def _outcomes(self) -> list[int]:
        if self.game is not None:
            return self._undrawn
        cards = self.get_game().cards
        return [cards + seat for seat in range(self.num_players()) if seat not in self._heights]

    def _apply_action(self, action: int) -> None:
        spiel = self.get_game()
        possible = self._outcomes() if self._player == _CHANCE else range(len(spiel.moves))
        if action not in possible:
            raise IllegalMove(f"action {action} is not possible now")
        if self.game is None:
            self._heights.append(action - spiel.cards)
            if len(self._heights) < self.num_players():
                return
            self.game = Game(seed=0, height_order=self._heights, rules=spiel.rules)
        elif self._player == _CHANCE:
            self.game.supply(self._settled, spiel.moves[action])
            self._undrawn.remove(action)
            self._settled += 1
        else:
            self.game.play(spiel.moves[action])
        if self._settled < len(self.game.drawn_by):
            self._player = _CHANCE
        else:
            seat = self.game.to_move
            self._player = _TERMINAL if seat is None else seat

    def _action_to_string(self, player: int, action: int) -> str:
        spiel = self.get_game()
        if player != _CHANCE:
            return str(spiel.moves[action])
        if action < spiel.cards:
            return f"Draw {spiel.moves[action]}"
        return f"Next in height: seat {action - spiel.cards}"

    def knowledge(self, player: int) -> Knowledge | None:
        """None while the heights are being drawn."""
        if self.game is None:
            return None
        cards = list(zip(self.game.deck, self.game.drawn_by, strict=False))
        return Knowledge(
            self.game.view(player),
            draws=[card for card, seat in cards[: self._settled] if seat == player],
            stand_ins=[card for card, seat in cards[self._settled :] if seat == player],
        )

    def resample_from_infostate(
        self, player: int, sampler: Callable[[], float]
    ) -> "TimeBanditsState":
        """A state that the player cannot tell from this one, each as likely as the next."""
        known = self.knowledge(player)
        if known is None or self._player == _CHANCE:
            raise ValueError("a state cannot be resampled at a chance node")
        spiel = self.get_game()
        by_name = vocabulary_of(spiel.rules).by_text
        deck = iter(sample_game(known.view, int(sampler() * 2**53), known.draws).deck)
        sample: TimeBanditsState = spiel.new_initial_state()
        for step in self.full_history():
            is_draw = step.player == _CHANCE and step.action < spiel.cards
            sample.apply_action(by_name[next(deck)].order if is_draw else step.action)
        return sample

    def _begun(self) -> Game:
        assert self.game is not None
        return self.game

    def __str__(self) -> str:
        everyone = list(filter(None, map(self.knowledge, range(self.num_players()))))
        if not everyone:
            return line("Heights", self._heights)
        hands = [line(f"Hand of seat {known.view.seat}", known.hand) for known in everyone]
        return "\n".join([*public_lines(everyone[0].view), *hands])


pyspiel.register_game(GAME_TYPE, TimeBanditsGame)
