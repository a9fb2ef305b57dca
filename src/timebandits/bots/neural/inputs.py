"""The networks' inputs, as bytes.

A row is the mover's *outlook*, which holds only what they know; then the *others*, with their
hands, which only the judge of positions reads; then which of the CHOICES are legal.
The networks know the published roles alone.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from timebandits.bots.neural.clues import CLUES, Clues
from timebandits.bots.observation import MOMENT_WIDTH, SEAT_WIDTH, write_moment, write_seat
from timebandits.bots.worth import turns_to_come
from timebandits.engine.core.numbers import BY_HEIGHT, BY_TREASURES_IN_HAND
from timebandits.engine.core.packed import PASS, USE, Layout
from timebandits.engine.core.ranking import leader, score
from timebandits.engine.core.table import ASK_FORFEIT, Table
from timebandits.engine.rules.effects import DRAW
from timebandits.engine.rules.roles import (
    DRAWS_ON_JOINING,
    FIRST_CHARACTER,
    LOCATION,
    PAYS_FOR_SOLUTION,
    PAYS_FOR_TRAVEL,
    PAYS_TO_DRAW,
    PUBLISHED_ROLES,
    STEALS_TWICE,
    TRAVEL,
    TREASURE,
)

_USES: Final = (USE + PAYS_TO_DRAW, USE + PAYS_FOR_SOLUTION, USE + PAYS_FOR_TRAVEL)
# Playing a card and giving it up are separate choices, since they want opposite scores.
CHOICES: Final = (*range(PUBLISHED_ROLES), PASS, *_USES, *range(PUBLISHED_ROLES))
_GIVE_UP: Final = 19
CHOICE_WIDTH: Final = 34
GROUPS: Final = 9  # the roles, with all Characters as one

_HOLDING_WIDTH: Final = 19
_SUMMARY_WIDTH: Final = 31
_OTHER_WIDTH: Final = GROUPS + 13
_NOTHING_HELD: Final = vec[i64]([0] * 6)


def outlook_width(duel: bool) -> i64:
    common = MOMENT_WIDTH + _HOLDING_WIDTH + _SUMMARY_WIDTH
    return common + (2 * SEAT_WIDTH + CLUES if duel else 4 * SEAT_WIDTH + 2 * CLUES)


def others_width(duel: bool) -> i64:
    return _OTHER_WIDTH if duel else GROUPS + 5 * _OTHER_WIDTH


def row_width(duel: bool) -> i64:
    return outlook_width(duel) + others_width(duel) + CHOICE_WIDTH


def write_outlook(table: Table, clues: Clues, hand: i64, row: vec[u8], start: i64) -> i64:
    seat = table.to_move()
    left = table.left_of(seat)
    rival = leader(table, _NOTHING_HELD, seat)
    start = write_moment(table, hand, row, start)
    start = _write_holding(table.layout, hand, row, start)
    start = _write_summary(table, seat, rival, row, start)
    start = write_seat(table, seat, row, start)
    start = clues.write(left, row, write_seat(table, left, row, start))
    if table.numbers.players > 2:
        right = table.right_of(seat)
        start = clues.write(right, row, write_seat(table, right, row, start))
        start = write_seat(table, rival, row, start)
    return start


def write_others(table: Table, hands: vec[i64], styles: vec[i64], row: vec[u8], start: i64) -> i64:
    """Clockwise from the mover. With three or more, the hand on their right comes first too."""
    layout = table.layout
    players = table.numbers.players
    mover = table.to_move()
    end = start + others_width(players == 2)
    if players > 2:
        start = _write_groups(layout, hands[table.right_of(mover)], row, start)
    seat = table.left_of(mover)
    while seat != mover:
        other = table.seats[seat]
        hand = hands[seat]
        start = _write_groups(layout, hand, row, start)
        row[start] = 1
        row[start + 1] = u8(styles[seat] == 1)
        row[start + 2] = u8(styles[seat] == 2)
        row[start + 3] = u8(_heists(layout, hand))
        row[start + 4] = u8(_heist_parts(layout, hand))
        row[start + 5] = u8(other.treasures)
        row[start + 6] = u8(other.characters)
        row[start + 7] = u8(other.turns_to_miss)
        row[start + 8] = u8(other.height)
        row[start + 9] = u8(layout.has(other.crew | hand, STEALS_TWICE))
        row[start + 10] = u8(layout.has(hand, DRAWS_ON_JOINING))
        row[start + 11] = u8(layout.has(other.crew | hand, PAYS_FOR_SOLUTION))
        row[start + 12] = u8(score(table, _NOTHING_HELD, seat) > score(table, _NOTHING_HELD, mover))
        start += 13
        seat = table.left_of(seat)
    for unused in range(start, end):
        row[unused] = 0
    return end


def write_choices(table: Table, hand: i64, row: vec[u8], start: i64) -> None:
    layout = table.layout
    cards = table.playable(hand)
    usable = table.usable()
    giving_up = table.question >= ASK_FORFEIT
    for role in range(i64(PUBLISHED_ROLES)):
        row[start + role] = u8(layout.has(cards, role) and not giving_up)
        row[start + _GIVE_UP + role] = u8(layout.has(cards, role) and giving_up)
    row[start + PUBLISHED_ROLES] = u8(table.may_pass())
    row[start + PUBLISHED_ROLES + 1] = u8(layout.has(usable, PAYS_TO_DRAW))
    row[start + PUBLISHED_ROLES + 2] = u8(layout.has(usable, PAYS_FOR_SOLUTION))
    row[start + PUBLISHED_ROLES + 3] = u8(layout.has(usable, PAYS_FOR_TRAVEL))


def _heists(layout: Layout, hand: i64) -> i64:
    return min(
        layout.count(hand, TRAVEL), min(layout.count(hand, LOCATION), layout.count(hand, TREASURE))
    )


def _heist_parts(layout: Layout, hand: i64) -> i64:
    return (
        i64(layout.has(hand, TRAVEL))
        + i64(layout.has(hand, LOCATION))
        + i64(layout.has(hand, TREASURE))
    )


def _write_groups(layout: Layout, hand: i64, row: vec[u8], start: i64) -> i64:
    for role in range(i64(FIRST_CHARACTER)):
        row[start + role] = u8(layout.count(hand, role))
    row[start + FIRST_CHARACTER] = u8(layout.size(hand & layout.characters))
    return start + GROUPS


def _write_holding(layout: Layout, hand: i64, row: vec[u8], start: i64) -> i64:
    for role in range(i64(FIRST_CHARACTER)):
        row[start + 2 * role] = u8(layout.count(hand, role) >= 1)
        row[start + 2 * role + 1] = u8(layout.count(hand, role) >= 2)
    row[start + 16] = u8(_heists(layout, hand))
    row[start + 17] = u8(_heist_parts(layout, hand))
    row[start + 18] = u8(layout.size(hand & layout.characters))
    return start + _HOLDING_WIDTH


def _write_summary(table: Table, seat: i64, rival: i64, row: vec[u8], start: i64) -> i64:
    """The race, the time that is left, and the rules in force."""
    numbers = table.numbers
    me = table.seats[seat]
    lead = me.treasures - table.seats[rival].treasures
    crew_lead = me.characters - table.seats[rival].characters
    turns = turns_to_come(table)
    for step in range(i64(4)):
        row[start + step] = u8(lead >= step - 1)
        row[start + 4 + step] = u8(crew_lead >= step - 1)
        row[start + 8 + step] = u8(turns <= step)
    row[start + 12] = u8(score(table, _NOTHING_HELD, seat) > score(table, _NOTHING_HELD, rival))
    row[start + 13] = u8(me.characters)
    row[start + 14] = u8(table.active.characters)
    row[start + 15] = u8(min(max(me.hand_size - me.hand_limit + 4, i64(0)), i64(12)))
    row[start + 16] = u8(table.deck_size == 0)
    row[start + 17] = u8(table.deck_size % numbers.draw)
    row[start + 18] = u8((table.deck_size + numbers.draw - 1) // numbers.draw % numbers.players)
    row[start + 19] = u8(min(turns, i64(8)))
    row[start + 20] = u8(table.interrupted if table.owed else i64(0))
    row[start + 21] = u8(numbers.players)
    row[start + 22] = u8(numbers.draw)
    row[start + 23] = u8(numbers.hand_limits[me.place])
    row[start + 24] = u8(numbers.turns_missed)
    row[start + 25] = u8(table.abilities.amount(DRAWS_ON_JOINING, DRAW))
    row[start + 26] = u8(table.abilities.prices[PAYS_TO_DRAW])
    row[start + 27] = u8(table.abilities.prices[PAYS_FOR_SOLUTION])
    row[start + 28] = u8(table.abilities.prices[PAYS_FOR_TRAVEL])
    row[start + 29] = u8(BY_TREASURES_IN_HAND in numbers.keys)
    row[start + 30] = u8(BY_HEIGHT in numbers.keys)
    return start + _SUMMARY_WIDTH
