"""What each player's moves suggest about their hand: chances passed up, and cards let go.

A clue fades as the player draws new cards. The networks learn what each clue is worth.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from timebandits.engine.board import new_table
from timebandits.engine.core.packed import PASS
from timebandits.engine.core.position import ASK_DEFEND, ASK_DISCARD, ASK_PAY, ASK_THREATEN
from timebandits.engine.core.table import Table
from timebandits.engine.rules.roles import DELAY, FIRST_CHARACTER, FOE
from timebandits.engine.view import View

# Clues 0 to 4 are a pass at that question.
_SPARED_A_TARGET: Final = 5
_TOOK_DANGER: Final = 6  # and the next two: Foe, Delay, God
_LET_GO: Final = 9  # and the next seven: each role that is no Character
CLUES: Final = 17
_FADES_AFTER: Final = 10


@final
class Clues:
    def __init__(self, players: i64) -> None:
        self._drawn = vec[i64]([0] * players)
        self._fades_at = vec[i64]([0] * (players * CLUES))

    def load(self, other: "Clues") -> None:
        for seat in range(i64(len(self._drawn))):
            self._drawn[seat] = other._drawn[seat]
        for clue in range(i64(len(self._fades_at))):
            self._fades_at[clue] = other._fades_at[clue]

    def forget(self) -> None:
        for seat in range(i64(len(self._drawn))):
            self._drawn[seat] += _FADES_AFTER

    def before(self, table: Table, action: i64) -> None:
        """Watch an action that is about to be played."""
        question = table.question
        at_stake = table.active.crew != 0 or table.active.treasures != 0
        if action == PASS and question <= ASK_THREATEN:
            self._note(table, question)
            if question == ASK_THREATEN and at_stake:
                self._note(table, _SPARED_A_TARGET)
        elif action == PASS and question == ASK_DEFEND:
            if at_stake or table.danger == DELAY:
                self._note(table, _TOOK_DANGER + table.danger - FOE)
        elif action < FIRST_CHARACTER and question in (ASK_DISCARD, ASK_PAY):
            self._note(table, _LET_GO + action)

    def after(self, table: Table, turn: i64) -> None:
        """Watch the draws that followed an action in this seat's turn."""
        self._drawn[turn] += table.ability_draw
        self._drawn[table.turn] += table.luck_draw

    def write(self, seat: i64, row: vec[u8], start: i64) -> i64:
        drawn = self._drawn[seat]
        for clue in range(i64(CLUES)):
            row[start + clue] = u8(max(self._fades_at[seat * CLUES + clue] - drawn, i64(0)))
        return start + CLUES

    def write_all(self, seat: i64, row: vec[u8], start: i64) -> None:
        """Every seat's, clockwise from this one."""
        players: i64 = len(self._drawn)
        for step in range(players):
            start = self.write((seat + step) % players, row, start)

    def row(self, seat: i64) -> vec[u8]:
        row = vec[u8](bytes(CLUES * len(self._drawn)))
        self.write_all(seat, row, 0)
        return row

    def _note(self, table: Table, clue: i64) -> None:
        seat = table.asked
        self._fades_at[seat * CLUES + clue] = self._drawn[seat] + _FADES_AFTER


def clues_in(view: View) -> Clues:
    table = new_table(view.table.numbers, view.height_order)
    clues = Clues(view.players)
    for event in view.history:
        clues.before(table, event.move.action)
        table.play(event.move.action)
        clues.after(table, event.turn)
    return clues
