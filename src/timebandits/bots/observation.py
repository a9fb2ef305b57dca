"""What a seat knows, as a row of small whole numbers: the input of any learning player.

`encode(view.table, view.seat, view.packed_hand, row)` fills a `vec[u8]` of `width(players)` bytes,
which NumPy reads with `frombuffer`. The row is MOMENT_FIELDS, then SEAT_FIELDS for each seat,
clockwise from the one that is looking. Each field is (name, length).
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from timebandits.engine.core.packed import count
from timebandits.engine.core.table import ASK_PAY, GAME_OVER, Table
from timebandits.engine.rules.roles import DREAMER, FIDGIT, FOE, KEVIN, ROLES, STRUTTER

MOMENT_FIELDS: Final = (
    ("question", 9),  # one-hot, in the order of Question
    ("danger", 3),  # one-hot: Foe, Delay, God
    ("paying_for", 3),  # one-hot: Fidgit, Strutter, Dreamer
    ("owed", 1),
    ("arrived", 1),
    ("has_stolen", 1),
    ("deck_size", 1),  # 255 stands for 255 or more
    ("hand", 15),  # a count for each role
    ("unseen", 15),  # the same, over the deck and the other hands
)
SEAT_FIELDS: Final = (
    ("has_turn", 1),
    ("hand_size", 1),
    ("treasures", 1),
    ("turns_to_miss", 1),
    ("at_location", 1),
    ("height", 1),  # 0 for the shortest
    ("place", 1),  # 0 for the first to play
    ("crew", 7),  # a count for each Character role
)
MOMENT_WIDTH: Final = 49
SEAT_WIDTH: Final = 14


def width(players: i64) -> i64:
    return MOMENT_WIDTH + SEAT_WIDTH * players


def encode(table: Table, seat: i64, hand: i64, row: vec[u8]) -> None:
    start = write_moment(table, hand, row, 0)
    for _ in range(table.numbers.players):
        start = write_seat(table, seat, row, start)
        seat = table.left_of(seat)


def write_moment(table: Table, hand: i64, row: vec[u8], start: i64) -> i64:
    """Each `write_` function returns where the next field starts."""
    for question in range(i64(GAME_OVER)):
        row[start + question] = u8(table.question == question)
    for danger in range(i64(3)):
        row[start + 9 + danger] = u8(table.danger == FOE + danger)
    paying = table.question == ASK_PAY
    row[start + 12] = u8(paying and table.paying_for == FIDGIT)
    row[start + 13] = u8(paying and table.paying_for == STRUTTER)
    row[start + 14] = u8(paying and table.paying_for == DREAMER)
    row[start + 15] = u8(table.owed)
    row[start + 16] = u8(table.arrived)
    row[start + 17] = u8(table.has_stolen)
    row[start + 18] = u8(min(table.deck_size, 255))
    start = write_counts(hand, 0, row, start + 19)
    return write_counts(table.unseen(hand), 0, row, start)


def write_seat(table: Table, number: i64, row: vec[u8], start: i64) -> i64:
    seat = table.seats[number]
    row[start] = u8(table.turn == number)
    row[start + 1] = u8(min(seat.hand_size, 255))
    row[start + 2] = u8(seat.treasures)
    row[start + 3] = u8(seat.turns_to_miss)
    row[start + 4] = u8(seat.at_location)
    row[start + 5] = u8(seat.height)
    row[start + 6] = u8(seat.place)
    return write_counts(seat.crew, KEVIN, row, start + 7)


def write_counts(pile: i64, first_role: i64, row: vec[u8], start: i64) -> i64:
    for role in range(first_role, ROLES):
        row[start] = u8(count(pile, role))
        start += 1
    return start
