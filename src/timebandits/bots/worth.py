"""What `normal` thinks that its cards are worth, in the points of its Habits."""

from mypy_extensions import i64

from timebandits.bots.habits import Habits
from timebandits.engine.core.numbers import BY_TREASURES_IN_HAND
from timebandits.engine.core.packed import CHARACTERS, count, has, nth, one, only, size
from timebandits.engine.core.table import ASK_THREATEN, Table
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


def turns_to_come(table: Table) -> i64:
    """About how many more turns the seat that is asked will begin."""
    numbers = table.numbers
    turns = (table.deck_size + numbers.draw - 1) // numbers.draw
    if table.question == ASK_THREATEN:
        turns += numbers.players - 1
    return turns // numbers.players


def ability_worth(habits: Habits, role: i64) -> i64:
    """Of a Character who is already in play."""
    if role == FIDGIT:
        return habits.fidgit
    if role == RANDALL:
        return habits.randall
    if role == STRUTTER:
        return habits.strutter
    if role == DREAMER:
        return habits.dreamer
    return habits.og if role == OG else i64(0)


def worth(habits: Habits, table: Table, hand: i64, role: i64) -> i64:
    """What would be lost by giving up one card of this role."""
    if role <= TREASURE:
        points = _heist_card(habits, table, hand, role)
    elif role <= GOD:
        return _danger(habits, table, hand, role)
    elif role <= SOLUTION:
        points = _answer(habits, table, hand, role)
    else:
        points = habits.character - habits.spare_character * (size(hand & CHARACTERS) - 1)
        points += habits.kevin if role == KEVIN else ability_worth(habits, role)
    if table.deck_size <= table.numbers.draw * table.numbers.players and not turns_to_come(table):
        points -= habits.no_more_turns
    return points


def cheapest(habits: Habits, table: Table, hand: i64, choices: i64) -> i64:
    """The role that is least missed."""
    best: i64 = 0
    least: i64 = 1 << 30
    while choices:
        role = nth(choices, 0)
        choices &= ~only(role)
        points = worth(habits, table, hand, role)
        if points < least:
            best = role
            least = points
    return best


def cost_of_paying(habits: Habits, table: Table, hand: i64, cards: i64, keeping: i64) -> i64:
    """Of the cheapest cards, leaving out the pile `keeping`. Those over the hand limit are free."""
    if size(hand - keeping) < cards:
        return 1 << 30
    doomed = table.active.hand_size - table.hand_limit(table.active) - size(keeping)
    cost: i64 = 0
    for card in range(cards):
        role = cheapest(habits, table, hand, hand - keeping)
        if card >= doomed:
            cost += max(worth(habits, table, hand, role), i64(0))
        hand -= one(role)
    return cost


def _heist_card(habits: Habits, table: Table, hand: i64, role: i64) -> i64:
    crew = table.seats[table.to_move()].crew
    copies = count(hand, role)
    if role == TRAVEL:
        points = habits.travel - habits.spare_travel * (copies - 1) + _guarding(habits, table) // 2
        if has(crew, DREAMER):
            points -= habits.travel_with_dreamer
    elif role == LOCATION:
        points = habits.location - habits.spare_location * (copies - 1)
    else:
        points = habits.treasure - habits.spare_treasure * (copies - 1)
        if copies == 2 and has(crew | hand, RANDALL):
            points += habits.treasure_with_randall
        if BY_TREASURES_IN_HAND in table.numbers.keys:
            points += habits.treasure_breaks_ties
    unseen = table.unseen(hand)
    for partner in range(i64(TREASURE + 1)):
        if partner != role:
            if count(hand, partner) >= copies:
                points += habits.heist_partner
            else:
                # The fewer of them that I can hope to draw, the less this card will be used.
                hope = count(unseen, partner) * table.deck_size
                enough = table.numbers.players * size(unseen)
                points -= habits.heist_out_of_reach * enough // (enough + 2 * hope + 1)
    return points


def _danger(habits: Habits, table: Table, hand: i64, role: i64) -> i64:
    others = count(hand, FOE) + count(hand, DELAY) + count(hand, GOD) - 1
    if role == DELAY:
        if table.deck_size == 0:
            return -1000
        return habits.delay - habits.spare_danger * others
    points = (habits.foe if role == FOE else habits.god) - habits.spare_danger * others
    victim = table.seats[table.right_of(table.to_move())]
    if victim.treasures:
        points += habits.victim_has_treasure
        if not victim.crew:
            points += habits.victim_exposed
    return points


def _answer(habits: Habits, table: Table, hand: i64, role: i64) -> i64:
    others = count(hand, SOLUTION) - 1
    if role == HELP:
        points = habits.help - habits.spare_help * (others + count(hand, HELP))
    else:
        points = habits.solution - habits.spare_solution * others
    return points + _guarding(habits, table)


def _guarding(habits: Habits, table: Table) -> i64:
    me = table.seats[table.to_move()]
    if me.treasures and size(me.crew) < 2:
        return habits.guarding_treasure
    return habits.guarding_crew if me.crew else i64(0)
