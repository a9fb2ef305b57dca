"""The rule-of-thumb player: it prices every card and penalty, and takes the better bargain."""

from typing import Final, final

from mypy_extensions import i64

from timebandits.bots.habits import Habits
from timebandits.bots.policy import Policy
from timebandits.bots.worth import ability_worth, cheapest, cost_of_paying, turns_to_come, worth
from timebandits.engine.core.packed import PASS, USE, count, has, nth, one, only, size
from timebandits.engine.core.table import (
    ASK_DEFEND,
    ASK_DESTINATION,
    ASK_DISCARD,
    ASK_FORFEIT,
    ASK_RECRUIT,
    ASK_STEAL,
    ASK_THREATEN,
    ASK_TRAVEL,
    NO_DANGER,
    Table,
    answers,
)
from timebandits.engine.rules.roles import (
    DELAY,
    DREAMER,
    FIDGIT,
    FOE,
    GOD,
    LOCATION,
    RANDALL,
    STRUTTER,
    TRAVEL,
    TREASURE,
)

_DUEL: Final = Habits(duel=True)
_CROWD: Final = Habits(duel=False)


@final
class NormalBot(Policy):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.duel = _DUEL
        self.crowd = _CROWD

    def decide(self, table: Table, hand: i64) -> i64:
        cards = table.playable(hand)
        usable = table.usable()
        if not cards | usable:
            return PASS
        habits = self.duel if table.numbers.players == 2 else self.crowd
        question = table.question
        if question == ASK_TRAVEL:
            return _travel(habits, table, hand, usable)
        if question == ASK_DESTINATION:
            heist = table.danger == NO_DANGER and has(hand, TREASURE)
            return LOCATION if heist else PASS
        if question == ASK_RECRUIT:
            return _recruit(habits, table, hand, cards)
        if question == ASK_STEAL:
            return TREASURE if cards else PASS
        if question == ASK_THREATEN:
            return _threaten(habits, table, hand)
        if question == ASK_DEFEND:
            return _defend(habits, table, hand, usable)
        if question == ASK_FORFEIT:
            return _least_able(habits, cards)
        if question == ASK_DISCARD:
            if usable and _fidgit_gain(habits, table, hand, habits.new_card, 0) > 0:
                return USE + FIDGIT
            return cheapest(habits, table, hand, cards) if cards else i64(PASS)
        spare = hand
        if table.interrupted == ASK_TRAVEL:
            spare -= _heist_cards(hand)
        return cheapest(habits, table, hand, spare if spare else hand)


def _heist_cards(hand: i64) -> i64:
    """One each of the Travel, Location and Treasure that the hand holds."""
    pile: i64 = 0
    for role in range(i64(TREASURE + 1)):
        if has(hand, role):
            pile += one(role)
    return pile


def _fidgit_gain(habits: Habits, table: Table, hand: i64, draw_worth: i64, keeping: i64) -> i64:
    price = table.numbers.fidgit_price
    return draw_worth - cost_of_paying(habits, table, hand, price, keeping)


def _odds(table: Table, hand: i64, wanted: i64, prize: i64) -> i64:
    """The prize, times the chance that the next card is one of the wanted roles."""
    unseen = table.unseen(hand)
    return prize * size(unseen & wanted) // size(unseen)


def _travel(habits: Habits, table: Table, hand: i64, usable: i64) -> i64:
    held = _heist_cards(hand)
    last_chance = turns_to_come(table) == 0
    if size(held) == 3:
        guards = size(table.active.crew) + size((hand - held) & ~only(FOE) & ~only(DELAY))
        crowded = table.over_limit() or last_chance
        return TRAVEL if crowded or 10 * guards >= habits.guards_before_heist else PASS
    if size(held) < 2:
        return PASS
    if has(usable, DREAMER) and not has(held, TRAVEL):
        cost = cost_of_paying(habits, table, hand, table.numbers.dreamer_price, held)
        if cost < (1000 if last_chance else habits.heist):
            return USE + DREAMER
    if has(usable, FIDGIT):
        missing = nth(one(TRAVEL) + one(LOCATION) + one(TREASURE) - held, 0)
        prize = _odds(table, hand, only(missing), habits.missing_card)
        if last_chance:
            prize *= 4
        if _fidgit_gain(habits, table, hand, prize, held) > 0:
            return USE + FIDGIT
    return PASS


def _recruit(habits: Habits, table: Table, hand: i64, cards: i64) -> i64:
    if table.arrived and has(cards, RANDALL) and count(hand, TREASURE) >= 2:
        return RANDALL
    best: i64 = PASS
    most: i64 = -(1 << 30)
    while cards:
        role = nth(cards, 0)
        cards &= ~only(role)
        points = worth(habits, table, hand, role)
        if points > most:
            best = role
            most = points
    return best


def _least_able(habits: Habits, cards: i64) -> i64:
    best = nth(cards, 0)
    for role in range(best + 1, PASS):
        if has(cards, role) and ability_worth(habits, role) < ability_worth(habits, best):
            best = role
    return best


def _threaten(habits: Habits, table: Table, hand: i64) -> i64:
    me = table.seats[table.to_move()]
    victim = table.active
    blow = habits.hit_nothing
    if victim.crew:
        blow = habits.hit_character
    if victim.treasures:
        blow += habits.hit_treasure if not victim.crew else habits.hit_treasure // 2
    if not victim.crew and victim.treasures:
        blow += habits.hit_character
    eagerness = habits.hit_leader * (victim.treasures - me.treasures)
    eagerness += habits.hit_with_full_hand * (me.hand_size - table.hand_limit(me))
    if turns_to_come(table) <= 1:
        eagerness += habits.hit_late
    best: i64 = PASS
    most: i64 = 0
    for role in range(i64(FOE), GOD + 1):
        if has(hand, role):
            gain = blow + habits.hit_with_god if role == GOD else blow
            if role == DELAY:
                if table.deck_size < table.numbers.draw * table.numbers.players - 1:
                    continue  # the victim has no turn left to miss
                gain = habits.hit_with_delay * table.numbers.turns_missed // 2
            gain += eagerness - worth(habits, table, hand, role)
            if table.deck_size == 0:
                gain = 1 + i64(role == GOD)
            if gain > most:
                best = role
                most = gain
    return best


def _penalty(habits: Habits, table: Table) -> i64:
    me = table.active
    if table.danger == DELAY:
        return habits.lose_turn * min(table.numbers.turns_missed, turns_to_come(table))
    if me.crew:
        points = habits.lose_character + ability_worth(habits, _least_able(habits, me.crew))
        return points + habits.lose_last_shield if me.treasures else points
    return habits.lose_treasure if me.treasures else i64(0)


def _defend(habits: Habits, table: Table, hand: i64, usable: i64) -> i64:
    penalty = _penalty(habits, table)
    if penalty == 0:
        return PASS
    if turns_to_come(table) == 0:
        penalty *= 10
    best: i64 = PASS
    least = penalty
    cards = table.playable(hand)
    if cards:
        role = cheapest(habits, table, hand, cards)
        cost = worth(habits, table, hand, role)
        if table.over_limit():
            cost -= habits.full_hand_discount
        if cost < least:
            best = role
            least = cost
    for ability in range(i64(STRUTTER), DREAMER + 1):
        if has(usable, ability):
            cost = cost_of_paying(habits, table, hand, table.numbers.price(ability), 0)
            if cost < least:
                best = USE + ability
                least = cost
    if not cards and best == PASS and has(usable, FIDGIT):
        prize = _odds(table, hand, answers(table.danger), penalty)
        if _fidgit_gain(habits, table, hand, prize, 0) > 0:
            return USE + FIDGIT
    return best
