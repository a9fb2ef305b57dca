"""What `normal` thinks that cards and effects are worth, in the points of its Habits."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from timebandits.bots.habits import Habits
from timebandits.engine.core.abilities import NO_KIND
from timebandits.engine.core.numbers import Numbers
from timebandits.engine.core.table import ASK_DISCARD, ASK_RECRUIT, ASK_STEAL, Table
from timebandits.engine.rules.effects import (
    COUNTS_AS,
    DRAW,
    HAND_LIMIT,
    IMMUNE_TO,
    RECRUITS,
    RIVALS_DISCARD,
    ROB,
    STEALS,
)
from timebandits.engine.rules.roles import (
    DELAY,
    FIRST_CHARACTER,
    FOE,
    GOD,
    HELP,
    LOCATION,
    SOLUTION,
    TRAVEL,
    TREASURE,
)

TOO_DEAR: Final = 1 << 30


@final
class Tastes:
    """Habits, and what they make of the abilities in one deck."""

    def __init__(self, habits: Habits, numbers: Numbers) -> None:
        self.habits: Final = habits
        self.numbers: Final = numbers
        # By role, over a Character with no ability.
        self.in_play: Final = vec[i64]([0] * numbers.layout.roles)
        self.in_hand: Final = self.in_play[:]
        for role in range(i64(FIRST_CHARACTER), numbers.layout.roles):
            self.in_hand[role] = _ability(habits, numbers, role)
            if not numbers.layout.has(numbers.abilities.on_recruited, role):
                self.in_play[role] = self.in_hand[role]


def _ability(habits: Habits, numbers: Numbers, role: i64) -> i64:
    """Each effect is scaled from the published ability that is most like it."""
    abilities, layout = numbers.abilities, numbers.layout
    price = abilities.prices[role]
    lasting = habits.hand_limit * abilities.amount(role, HAND_LIMIT)
    lasting += habits.second_steal * _further(abilities.amount(role, STEALS)) // 4
    lasting += habits.character * _further(abilities.amount(role, RECRUITS)) // 8
    if abilities.amount(role, IMMUNE_TO) != NO_KIND:
        lasting += habits.lose_turn if abilities.amount(role, IMMUNE_TO) != GOD else habits.god
    if layout.has(abilities.always, role):
        return lasting
    draw = abilities.amount(role, DRAW)
    once = lasting // 3 + _robbery(habits, numbers) * abilities.amount(role, ROB) // 2
    once += habits.three_cards * abilities.amount(role, RIVALS_DISCARD) // 4
    if not layout.has(abilities.paid, role):
        once += habits.three_cards * draw // 3
        if layout.has(abilities.on_recruited, role):
            return once
        return once * (6 if layout.has(abilities.on_turn, role) else i64(2))
    stands_for = abilities.amount(role, COUNTS_AS)
    points = (3 * habits.trading * draw + 10 * once) // (price + 1)
    if stands_for == TRAVEL:
        points += 4 * habits.stand_in_travel // (price + 1)
    elif stands_for != NO_KIND:
        points += 3 * habits.stand_in_answer // (price + (2 if stands_for == HELP else i64(1)))
    return points


def _further(phases: i64) -> i64:
    """In quarters of a second phase, since a third is seldom used."""
    return min(phases + 2, i64(6)) if phases else i64(0)


def _robbery(habits: Habits, numbers: Numbers) -> i64:
    """One point taken from a rival. Their loss counts for more the fewer rivals there are."""
    return habits.lose_treasure + habits.lose_treasure // (numbers.players - 1)


def gain_of_using(habits: Habits, table: Table, hand: i64, role: i64, new_card: i64) -> i64:
    """What paying for an ability would bring now, leaving aside what it counts as."""
    gain = new_card * min(table.abilities.amount(role, DRAW), table.deck_size)
    if table.layout.has(table.abilities.once_a_turn, role):
        gain += _gain_once(habits, table, hand, role)
    return gain


def _gain_once(habits: Habits, table: Table, hand: i64, role: i64) -> i64:
    abilities, layout, me = table.abilities, table.layout, table.active
    gain: i64 = 0
    if table.question == ASK_RECRUIT:
        joining = min(
            abilities.amount(role, RECRUITS),
            table.recruited + layout.size(hand & layout.characters),
        )
        each = habits.character if turns_to_come(table) else habits.lose_character
        gain += each * max(joining - table.phases(RECRUITS), i64(0))
    elif table.question == ASK_STEAL:
        taking = min(abilities.amount(role, STEALS), table.stolen + layout.treasures_in(hand))
        gain += habits.lose_treasure * max(taking - table.phases(STEALS), i64(0))
    elif table.question == ASK_DISCARD:  # no danger can follow, and the spare cards are known
        over = me.hand_size - abilities.prices[role] - me.hand_limit
        gain += habits.new_card * max(min(abilities.amount(role, HAND_LIMIT), over), i64(0))
        prize: i64 = 0
        treasures: i64 = 0
        shed: i64 = 0
        for seat in range(table.numbers.players):
            if seat != table.turn:
                shed += min(abilities.amount(role, RIVALS_DISCARD), table.seats[seat].hand_size)
            if table.may_rob(seat):
                prize = max(prize, table.numbers.values[table.prize(seat)])
                treasures += table.seats[seat].treasures
        if table.deck_size:
            gain += habits.new_card * shed // (table.numbers.players - 1)
        if treasures and abilities.amount(role, ROB):
            points = prize + min(abilities.amount(role, ROB), treasures) - 1
            gain += (
                _robbery(habits, table.numbers) * points * (1 if turns_to_come(table) else i64(4))
            )
    return gain


def backlash(tastes: Tastes, table: Table) -> i64:
    """What the seat whose turn it is gains by being threatened."""
    characters = table.active.crew & table.abilities.on_threatened
    points: i64 = 0
    while characters:
        role = table.layout.first(characters)
        cards = table.abilities.amount(role, DRAW) + table.abilities.amount(role, RIVALS_DISCARD)
        points += tastes.habits.new_card * cards * table.layout.count(characters, role)
        robbed = min(table.abilities.amount(role, ROB), table.seats[table.asked].treasures)
        points += _robbery(tastes.habits, table.numbers) * robbed
        characters = table.layout.rest(characters)
    return points


def turns_to_come(table: Table) -> i64:
    """About how many more turns the seat that is asked will begin."""
    numbers = table.numbers
    turns = (table.deck_size + numbers.draw - 1) // numbers.draw
    if numbers.last_round:
        turns += -(table.active.place + 1 + turns) % numbers.players
    if table.asked != table.turn:
        turns += (table.turn - table.asked) % numbers.players
    return turns // numbers.players


def worth(tastes: Tastes, table: Table, hand: i64, role: i64) -> i64:
    """What would be lost by giving up one card of this role."""
    habits = tastes.habits
    if role <= TREASURE:
        points = _heist_card(habits, table, hand, role)
    elif role <= GOD:
        return _danger(habits, table, hand, role)
    elif role <= SOLUTION:
        points = _answer(habits, table, hand, role)
    elif table.numbers.values[role]:
        points = _heist_card(habits, table, hand, TREASURE)
        points += habits.treasure * (table.numbers.values[role] - 1)
    else:
        spares = table.layout.size(hand & table.layout.characters) - 1
        points = habits.character - habits.spare_character * spares + tastes.in_hand[role]
    if table.deck_size <= table.numbers.draw * table.numbers.players and not turns_to_come(table):
        points -= habits.no_more_turns
    return points


def cheapest(tastes: Tastes, table: Table, hand: i64, choices: i64) -> tuple[i64, i64]:
    """The role that is least missed, and its worth."""
    best: i64 = 0
    least: i64 = TOO_DEAR
    while choices:
        role = table.layout.first(choices)
        choices &= ~table.layout.only(role)
        points = worth(tastes, table, hand, role)
        if points < least:
            best = role
            least = points
    return best, least


def cost_of_using(
    tastes: Tastes, table: Table, hand: i64, character: i64, keeping: i64, limit: i64
) -> i64:
    """Of the cheapest cards, leaving out the pile `keeping`. Those over the hand limit are free.

    Counting stops at `limit`.
    """
    me = table.seats[table.asked]
    price = table.abilities.prices[character]
    kept = table.layout.size(keeping) if keeping else i64(0)
    if me.hand_size - kept < price:
        return TOO_DEAR
    doomed = me.hand_size - me.hand_limit - kept
    cost: i64 = 0
    if doomed < price:
        for card in range(price):
            role, points = cheapest(tastes, table, hand, hand - keeping)
            if card >= doomed and points > 0:
                cost += points
                if cost >= limit:
                    break
            hand -= table.layout.one(role)
    return cost


def _heist_card(habits: Habits, table: Table, hand: i64, role: i64) -> i64:
    layout = table.layout
    crew = table.seats[table.asked].crew
    copies = layout.of_kind(hand, role)
    if role == TRAVEL:
        points = habits.travel - habits.spare_travel * (copies - 1) + _guarding(habits, table) // 2
        if crew & table.abilities.counting_as[TRAVEL]:
            points -= habits.travel_with_stand_in
    elif role == LOCATION:
        points = habits.location - habits.spare_location * (copies - 1)
    else:
        points = habits.treasure - habits.spare_treasure * (copies - 1)
        if copies == 2 and (crew | hand) & table.abilities.having[STEALS]:
            points += habits.treasure_with_second_steal
        if table.numbers.counts_held:
            points += habits.treasure_breaks_ties
    unseen = table.unseen(hand)
    enough = table.numbers.players * layout.size(unseen)
    for partner in range(i64(TREASURE + 1)):
        if partner != role:
            if layout.of_kind(hand, partner) >= copies:
                points += habits.heist_partner
            else:
                # The fewer of them that I can hope to draw, the less this card will be used.
                hope = layout.of_kind(unseen, partner) * table.deck_size
                points -= habits.heist_out_of_reach * enough // (enough + 2 * hope + 1)
    return points


def _danger(habits: Habits, table: Table, hand: i64, role: i64) -> i64:
    others = table.layout.size(hand & table.numbers.dangers) - 1
    if role == DELAY:
        if table.deck_size == 0:
            return -1000
        return habits.delay - habits.spare_danger * others
    points = (habits.foe if role == FOE else habits.god) - habits.spare_danger * others
    victim = table.seats[table.right_of(table.asked)]
    if victim.treasures:
        points += habits.victim_has_treasure
        if not victim.crew:
            points += habits.victim_exposed
    return points


def _answer(habits: Habits, table: Table, hand: i64, role: i64) -> i64:
    others = table.layout.count(hand, SOLUTION) - 1
    if role == HELP:
        points = habits.help - habits.spare_help * (others + table.layout.count(hand, HELP))
    else:
        points = habits.solution - habits.spare_solution * others
    return points + _guarding(habits, table)


def _guarding(habits: Habits, table: Table) -> i64:
    me = table.seats[table.asked]
    if me.treasures and me.characters < 2:
        return habits.guarding_treasure
    return habits.guarding_crew if me.crew else i64(0)
