"""The rules, as a state machine over what everyone can see.

Who is asked what depends on public facts alone, so a Table holds no hand and no deck. It says
which cards may be played and how many were drawn; its owner moves the hidden cards.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.numbers import Numbers
from timebandits.engine.core.packed import CHARACTERS, PASS, USE, count, has, one, only
from timebandits.engine.core.packed_player import PackedPlayer
from timebandits.engine.rules.roles import (
    DELAY,
    DREAMER,
    FIDGIT,
    FOE,
    GOD,
    HELP,
    KEVIN,
    LOCATION,
    OG,
    RANDALL,
    SOLUTION,
    STRUTTER,
    TRAVEL,
    TREASURE,
)

ASK_TRAVEL: Final = 0
ASK_DESTINATION: Final = 1
ASK_RECRUIT: Final = 2
ASK_STEAL: Final = 3
ASK_THREATEN: Final = 4
ASK_DEFEND: Final = 5
ASK_FORFEIT: Final = 6
ASK_DISCARD: Final = 7
ASK_PAY: Final = 8
GAME_OVER: Final = 9

NO_DANGER: Final = -1


def answers(danger: i64) -> i64:
    """The roles that answer a danger, as a filter on a pile."""
    if danger == FOE:
        return only(TRAVEL) | only(SOLUTION) | only(HELP)
    return only(TRAVEL) if danger == GOD else only(SOLUTION)


@final
@mypyc_attr(acyclic=True)
class Table:
    def __init__(self, numbers: Numbers) -> None:
        """An empty table: `start` or `load` it."""
        self.numbers = numbers
        self.seats = vec[PackedPlayer]([PackedPlayer() for _ in range(numbers.players)])
        self.active = self.seats[0]  # the seat whose turn it is
        self.first: i64 = 0
        self.turn: i64 = 0
        self.turns_played: i64 = 0
        self.question: i64 = GAME_OVER
        self.deck_size: i64 = 0
        self.shown: i64 = 0  # every card that has left a hand, wherever it lies now
        self.arrived = False  # played a Location in this turn's Travel Phase
        self.has_stolen = False
        self.danger: i64 = NO_DANGER
        self.paying_for: i64 = 0
        self.owed: i64 = 0
        self.interrupted: i64 = 0  # the question at which an ability was used
        # What the last move set off.
        self.ability_draw: i64 = 0
        self.turns_skipped: i64 = 0
        self.luck_draw: i64 = 0

    def start(self, heights: vec[i64]) -> None:
        """Deal and begin the first turn. `heights` ranks each seat, 0 for the shortest."""
        players = self.numbers.players
        self.deck_size = self.numbers.deck_size
        self.shown = self.turns_played = self.ability_draw = self.turns_skipped = 0
        for seat in range(players):
            if heights[seat] == 0:
                self.first = seat
        seat = self.first
        for place in range(players):
            dealt = self.numbers.hand_sizes[place]
            self.seats[seat].sit(place, heights[seat], dealt)
            self.deck_size -= dealt
            seat = self.left_of(seat)
        self._begin_turn(self.first)

    def load(self, other: "Table") -> None:
        """Become a copy of another table of the same game, without allocating."""
        for seat in range(self.numbers.players):
            self.seats[seat].load(other.seats[seat])
        self.active = self.seats[other.turn]
        self.first = other.first
        self.turn = other.turn
        self.turns_played = other.turns_played
        self.question = other.question
        self.deck_size = other.deck_size
        self.shown = other.shown
        self.arrived = other.arrived
        self.has_stolen = other.has_stolen
        self.danger = other.danger
        self.paying_for = other.paying_for
        self.owed = other.owed
        self.interrupted = other.interrupted
        self.ability_draw = other.ability_draw
        self.turns_skipped = other.turns_skipped
        self.luck_draw = other.luck_draw

    def copy(self) -> "Table":
        twin = Table(self.numbers)
        twin.load(self)
        return twin

    # Who is asked, and what they may answer

    def left_of(self, seat: i64) -> i64:
        return seat + 1 if seat + 1 < self.numbers.players else i64(0)

    def right_of(self, seat: i64) -> i64:
        return (seat if seat > 0 else self.numbers.players) - 1

    def to_move(self) -> i64:
        return self.left_of(self.turn) if self.question == ASK_THREATEN else self.turn

    def hand_limit(self, seat: PackedPlayer) -> i64:
        return self.numbers.hand_limits[seat.place] + count(seat.crew, OG)

    def unseen(self, hand: i64) -> i64:
        """The cards that the holder of this hand cannot place."""
        return self.numbers.deck - self.shown - hand

    def over_limit(self) -> bool:
        return self.active.hand_size > self.hand_limit(self.active)

    def playable(self, hand: i64) -> i64:
        """The cards that may be played: from this hand or, for a forfeit, from the table."""
        question = self.question
        if question == ASK_TRAVEL:
            return hand & only(TRAVEL)
        if question == ASK_DESTINATION:
            return hand & only(LOCATION)
        if question == ASK_RECRUIT:
            return hand & CHARACTERS
        if question == ASK_STEAL:
            return hand & only(TREASURE)
        if question == ASK_THREATEN:
            return hand & (only(FOE) | only(GOD) | only(DELAY))
        if question == ASK_DEFEND:
            return hand & answers(self.danger)
        if question == ASK_FORFEIT:
            crew = self.active.crew
            return crew if crew else self.active.treasures * one(TREASURE)
        if question == ASK_PAY or (question == ASK_DISCARD and self.over_limit()):
            return hand
        return 0

    def usable(self) -> i64:
        """The Characters in play whose ability may be used."""
        crew = self.active.crew & (only(FIDGIT) | only(STRUTTER) | only(DREAMER))
        if not crew:
            return 0
        question = self.question
        if question == ASK_TRAVEL:
            wanted = only(TRAVEL)
        elif question == ASK_DEFEND:
            wanted = answers(self.danger)
        elif question in (ASK_RECRUIT, ASK_STEAL, ASK_DISCARD):
            wanted = 0
        else:
            return 0
        roles = only(FIDGIT) if self._could_use_fidgit() else i64(0)
        if has(wanted, TRAVEL) and self._can_afford(DREAMER):
            roles |= only(DREAMER)
        if has(wanted, SOLUTION) and self._can_afford(STRUTTER):
            roles |= only(STRUTTER)
        return crew & roles

    def may_pass(self) -> bool:
        question = self.question
        return question <= ASK_DEFEND or (question == ASK_DISCARD and not self.over_limit())

    def comes_from_hand(self, action: i64) -> bool:
        return action < PASS and self.question != ASK_FORFEIT

    def _can_afford(self, ability: i64) -> bool:
        return self.active.hand_size >= self.numbers.price(ability)

    def _could_use_fidgit(self) -> bool:
        return has(self.active.crew, FIDGIT) and self.deck_size > 0 and self._can_afford(FIDGIT)

    # What an answer does

    def play(self, action: i64) -> None:
        """Carry out a legal action, up to the next question."""
        self.ability_draw = self.turns_skipped = self.luck_draw = 0
        if action == PASS:
            self._pass()
        elif action >= USE:
            self.interrupted = self.question
            self.paying_for = action - USE
            self.owed = self.numbers.price(self.paying_for)
            self._ask_payment()
        else:
            self._play_card(action)

    def _pass(self) -> None:
        question = self.question
        if question == ASK_TRAVEL:
            self.question = ASK_RECRUIT
        elif question == ASK_DESTINATION:
            self._arrive()
        elif question == ASK_RECRUIT:
            self._after_recruit()
        elif question == ASK_STEAL:
            self.question = ASK_THREATEN
        elif question == ASK_THREATEN:
            self._last_phase()
        elif question == ASK_DEFEND:
            self._suffer()
        else:
            self._begin_turn(self.left_of(self.turn))

    def _play_card(self, role: i64) -> None:
        question = self.question
        if question == ASK_FORFEIT:
            self._forfeit(role)
            return
        self.seats[self.to_move()].hand_size -= 1
        self.shown += one(role)
        if question == ASK_DESTINATION:
            self.active.at_location = True
            if self.danger == NO_DANGER:
                self.arrived = True
            self._arrive()
        elif question == ASK_RECRUIT:
            self.active.crew += one(role)
            if role == KEVIN:
                self.ability_draw = self._draw(self.numbers.kevin_draws)
            self._after_recruit()
        elif question == ASK_STEAL:
            self._steal()
        elif question == ASK_THREATEN:
            self.danger = role
            self.question = ASK_DEFEND
        elif question == ASK_PAY:
            self.owed -= 1
            self._ask_payment()
        elif role == TRAVEL and question != ASK_DISCARD:
            self._set_out()
        else:
            self._last_phase()

    def _set_out(self) -> None:
        self.active.at_location = False
        self.question = ASK_DESTINATION

    def _arrive(self) -> None:
        if self.danger == NO_DANGER:
            self.question = ASK_RECRUIT
        else:
            self._last_phase()

    def _after_recruit(self) -> None:
        self.question = ASK_STEAL if self.arrived else ASK_THREATEN

    def _steal(self) -> None:
        self.active.treasures += 1
        self.active.stolen += 1
        if self.has_stolen or not has(self.active.crew, RANDALL):
            self.question = ASK_THREATEN
        self.has_stolen = True

    def _suffer(self) -> None:
        if self.danger == DELAY:
            self.active.turns_to_miss = self.numbers.turns_missed
            self._last_phase()
        elif self.active.crew or self.active.treasures:
            self.question = ASK_FORFEIT
        else:
            self._last_phase()

    def _forfeit(self, role: i64) -> None:
        if role == TREASURE:
            self.active.treasures -= 1
        else:
            self.active.crew -= one(role)
        self._last_phase()

    def _ask_payment(self) -> None:
        if self.owed > 0:
            self.question = ASK_PAY
        elif self.paying_for == DREAMER:
            self._set_out()
        elif self.paying_for == STRUTTER:
            self._last_phase()
        else:
            self.ability_draw = self._draw(1)
            if self.interrupted == ASK_DISCARD:
                self._last_phase()
            else:
                self.question = self.interrupted

    def _last_phase(self) -> None:
        self.danger = NO_DANGER
        if self.over_limit() or self._could_use_fidgit():
            self.question = ASK_DISCARD
        else:
            self._begin_turn(self.left_of(self.turn))

    def _begin_turn(self, seat: i64) -> None:
        self.arrived = self.has_stolen = False
        if self.deck_size == 0:
            self.question = GAME_OVER
            return
        while self.seats[seat].turns_to_miss > 0:
            self.seats[seat].turns_to_miss -= 1
            self.seats[seat].turns_missed += 1
            self.turns_skipped += 1
            seat = self.left_of(seat)
        self.turn = seat
        self.active = self.seats[seat]
        self.turns_played += 1
        self.luck_draw = self._draw(self.numbers.draw)
        self.question = ASK_TRAVEL

    def _draw(self, wanted: i64) -> i64:
        drawn = min(wanted, self.deck_size)
        self.deck_size -= drawn
        self.active.hand_size += drawn
        return drawn
