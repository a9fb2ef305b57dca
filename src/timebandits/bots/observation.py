"""What a seat knows, as a row of small whole numbers: the input of any learning player.

A row has the fields that `all_fields` lists, and NumPy reads it with `frombuffer`. Each field is
(name, length). Seats go clockwise from the one that is looking.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from timebandits.engine.core.packed import Pile
from timebandits.engine.core.packed_game import PackedGame
from timebandits.engine.core.position import ASK_PAY, ASK_ROB, ASK_SALVAGE, ASK_SHED, NO_DANGER
from timebandits.engine.core.table import Table
from timebandits.engine.rules.effects import When
from timebandits.engine.rules.roles import (
    EVENT,
    FIRST_CHARACTER,
    FOE,
    PAYS_FOR_SOLUTION,
    PAYS_FOR_TRAVEL,
    PAYS_TO_DRAW,
    PUBLISHED_ROLES,
)
from timebandits.engine.rules.ruleset import PUBLISHED, Rules

MOMENT_FIELDS: Final = (
    ("question", 9),  # one-hot, in the order of Question
    ("danger", 3),  # one-hot: Foe, Delay, God
    ("paying_for", 3),  # one-hot: the published abilities that draw, solve and travel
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
SEAT_WIDTH: Final = 14


def all_fields(players: int, rules: Rules = PUBLISHED) -> list[tuple[str, int]]:
    """Invented roles add fields at the end, so the rest lies where it does without them."""
    fields = [*MOMENT_FIELDS, *_for_each_seat(players, list(SEAT_FIELDS))]
    invented = rules.roles.invented
    if invented:
        fields += [("invented_question", 2), ("seat_number", 1), ("recruited", 1), ("stolen", 1)]
        fields += [
            (f"invented_{name}", invented) for name in ("paying_for", "acted", "hand", "unseen")
        ]
        fields += _for_each_seat(players, [("points", 1), ("invented", invented)])
    if any(effects.salvage for effects in rules.roles.effects):
        fields += [("salvaging", 1), ("discards", len(rules.roles.cards))]
    if EVENT in rules.roles.kinds:
        fields += [("event_played", 1)]
    if any(effects.when is When.UNANSWERED for effects in rules.roles.effects):
        fields += [("invented_danger", invented)]
    return fields


def _for_each_seat(players: int, fields: list[tuple[str, int]]) -> list[tuple[str, int]]:
    return [(f"seat_{seat}_{name}", length) for seat in range(players) for name, length in fields]


def width(players: int, rules: Rules = PUBLISHED) -> int:
    return sum([length for _, length in all_fields(players, rules)])


def hidden_fields(players: int, rules: Rules = PUBLISHED) -> list[tuple[str, int]]:
    """What a full state adds to an observation."""
    hands = [(f"seat_{seat}_hand", len(rules.roles.cards)) for seat in range(1, players)]
    return [*hands, ("deck", len(rules.deck))]  # top first: 1 + each role, and then zeros


def state_width(players: int, rules: Rules = PUBLISHED) -> int:
    return width(players, rules) + sum([length for _, length in hidden_fields(players, rules)])


def observation_row(table: Table, seat: i64, hand: Pile, size: i64) -> vec[u8]:
    row = vec[u8](bytes(size))
    encode(table, seat, hand, row, 0)
    return row


def state_row(game: PackedGame, seat: i64) -> vec[u8]:
    numbers = game.table.numbers
    row = vec[u8](bytes(state_width(numbers.players, numbers.rules)))
    encode_state(game, seat, row, 0)
    return row


def encode(table: Table, seat: i64, hand: Pile, row: vec[u8], start: i64) -> i64:
    start = write_moment(table, hand, row, start)
    for _step in range(table.numbers.players):  # mypyc would box a plain _
        start = write_seat(table, seat, row, start)
        seat = table.left_of(seat)
    return write_invented(table, seat, hand, row, start)


def encode_state(game: PackedGame, seat: i64, row: vec[u8], start: i64) -> None:
    table = game.table
    start = encode(table, seat, game.hands[seat], row, start)
    for _ in range(table.numbers.players - 1):
        seat = table.left_of(seat)
        start = write_counts(game.hands[seat], 0, table.layout.roles, row, start)
    for card in range(table.deck_size):
        row[start + card] = u8(1 + game.deck[game.drawn + card])


def write_invented(table: Table, seat: i64, hand: Pile, row: vec[u8], start: i64) -> i64:
    layout = table.layout
    if layout.roles == PUBLISHED_ROLES:
        return start
    for number in (
        i64(table.question == ASK_ROB),
        i64(table.question == ASK_SHED),
        seat,
        table.recruited,
        table.stolen,
    ):
        row[start] = u8(number)
        start += 1
    paying_for = layout.only(table.paying_for) if table.question == ASK_PAY else i64(0)
    start = _write_set(table, paying_for, row, start)
    acted = start
    start = _write_set(table, table.acted & ~layout.characters, row, start)
    characters = table.acted & table.active.crew
    while characters:
        role = layout.first(characters)
        if role >= PUBLISHED_ROLES:
            row[acted + role - PUBLISHED_ROLES] = table.active.laid.counts[role]
        characters = layout.rest(characters)
    start = write_counts(hand, PUBLISHED_ROLES, layout.roles, row, start)
    for role in range(i64(PUBLISHED_ROLES), layout.roles):
        row[start] = table.hidden.counts[role] - hand.counts[role]
        start += 1
    for _ in range(table.numbers.players):
        player = table.seats[seat]
        row[start] = u8(max(min(player.points, i64(255)), i64(0)))
        start = write_counts(player.laid, PUBLISHED_ROLES, layout.roles, row, start + 1)
        seat = table.left_of(seat)
    if table.numbers.salvageable:
        row[start] = u8(table.question == ASK_SALVAGE)
        start = write_counts(table.discards, 0, layout.roles, row, start + 1)
    if layout.events:
        row[start] = u8(table.event_played)
        start += 1
    if table.abilities.on_unanswered:
        start = _write_set(table, table.threat if table.danger != NO_DANGER else i64(0), row, start)
    return start


def _write_set(table: Table, roles: i64, row: vec[u8], start: i64) -> i64:
    """A 1 for each invented role in the set."""
    for role in range(i64(PUBLISHED_ROLES), table.layout.roles):
        row[start] = u8(table.layout.has(roles, role))
        start += 1
    return start


def write_moment(table: Table, hand: Pile, row: vec[u8], start: i64) -> i64:
    """Each `write_` function returns where the next field starts."""
    if table.question <= ASK_PAY:
        row[start + table.question] = 1
    if table.danger != NO_DANGER:
        row[start + 9 + table.danger - FOE] = 1
    if table.question == ASK_PAY:
        row[start + 12] = u8(table.paying_for == PAYS_TO_DRAW)
        row[start + 13] = u8(table.paying_for == PAYS_FOR_SOLUTION)
        row[start + 14] = u8(table.paying_for == PAYS_FOR_TRAVEL)
    row[start + 15] = u8(table.owed)
    row[start + 16] = u8(table.arrived)
    row[start + 17] = u8(table.stolen > 0)
    row[start + 18] = u8(min(table.deck_size, 255))
    hidden, held = table.hidden.counts, hand.counts
    start += 19
    for role in range(i64(PUBLISHED_ROLES)):  # `hand` and `unseen` in one loop, for speed
        count = held[role]
        row[start + role] = count
        row[start + PUBLISHED_ROLES + role] = hidden[role] - count
    return start + 2 * PUBLISHED_ROLES


def write_seat(table: Table, number: i64, row: vec[u8], start: i64) -> i64:
    seat = table.seats[number]
    row[start] = u8(table.turn == number)
    row[start + 1] = u8(min(seat.hand_size, 255))
    row[start + 2] = u8(min(seat.treasures, 255))
    row[start + 3] = u8(seat.turns_to_miss)
    row[start + 4] = u8(seat.at_location)
    row[start + 5] = u8(seat.height)
    row[start + 6] = u8(seat.place)
    layout, crew = table.layout, seat.crew
    while crew:
        role = layout.first(crew)
        if role < PUBLISHED_ROLES:
            row[start + 7 + role - FIRST_CHARACTER] = seat.laid.counts[role]
        crew = layout.rest(crew)
    return start + SEAT_WIDTH


def write_counts(pile: Pile, first: i64, end: i64, row: vec[u8], start: i64) -> i64:
    counts = pile.counts
    for role in range(first, end):
        row[start] = counts[role]
        start += 1
    return start
