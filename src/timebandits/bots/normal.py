"""The rule-of-thumb player: it prices every card and penalty, and takes the better bargain."""

from typing import Final, final

from mypy_extensions import i64

from timebandits.bots.habits import Habits
from timebandits.bots.policy import Policy
from timebandits.bots.worth import (
    TOO_DEAR,
    Tastes,
    backlash,
    cheapest,
    cost_of_using,
    gain_of_using,
    turns_to_come,
    worth,
)
from timebandits.engine.core.packed import PASS, ROB_SEAT, USE
from timebandits.engine.core.table import (
    ASK_DEFEND,
    ASK_DESTINATION,
    ASK_DISCARD,
    ASK_FORFEIT,
    ASK_PAY,
    ASK_RECRUIT,
    ASK_ROB,
    ASK_STEAL,
    ASK_THREATEN,
    ASK_TRAVEL,
    NO_DANGER,
    Table,
)
from timebandits.engine.rules.effects import COUNTS_AS, RECRUITS, ROB, STEALS
from timebandits.engine.rules.roles import DELAY, FOE, GOD, LOCATION, TRAVEL, TREASURE

_DUEL: Final = Habits(duel=True)
_CROWD: Final = Habits(duel=False)


@final
class NormalBot(Policy):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.duel = _DUEL
        self.crowd = _CROWD
        self._tastes: Tastes | None = None

    def decide(self, table: Table, hand: i64) -> i64:
        cards = table.playable(hand)
        usable = table.usable()
        question = table.question
        if not cards | usable:
            return _rob(table) if question == ASK_ROB else i64(PASS)
        tastes = self._tastes
        if tastes is None or tastes.numbers is not table.numbers:
            habits = self.duel if table.numbers.players == 2 else self.crowd
            tastes = self._tastes = Tastes(habits, table.numbers)
        if question == ASK_TRAVEL:
            return _travel(tastes, table, hand, usable)
        if question == ASK_DESTINATION:
            heist = table.danger == NO_DANGER and hand & table.layout.treasures != 0
            return LOCATION if heist else PASS
        if question == ASK_THREATEN:
            return _threaten(tastes, table, hand, cards, usable)
        if question == ASK_DEFEND:
            return _defend(tastes, table, hand, cards, usable)
        if question == ASK_FORFEIT:
            return _least_able(tastes, table, cards)
        if question in (ASK_RECRUIT, ASK_STEAL):
            return _recruit_or_steal(tastes, table, hand, cards, usable)
        if question == ASK_DISCARD:
            use = _best_use(tastes, table, hand, usable, tastes.habits.new_card, 0)
            if use != PASS or not cards:
                return use
        spare = hand - _paid_for(table, hand) if question == ASK_PAY else hand
        return cheapest(tastes, table, hand, spare if spare else hand)[0]


def _heist_cards(table: Table, hand: i64) -> i64:
    """One each of the Travel, Location and best Treasure that the hand holds."""
    layout = table.layout
    best = layout.last(hand & layout.treasures) if layout.has_values else i64(TREASURE)
    pile = layout.one(best) * i64(hand & layout.treasures != 0)
    pile += layout.one(TRAVEL) * i64(layout.has(hand, TRAVEL))
    return pile + layout.one(LOCATION) * i64(layout.has(hand, LOCATION))


def _paid_for(table: Table, hand: i64) -> i64:
    """The cards that the ability being paid for is meant to serve."""
    if table.interrupted == ASK_TRAVEL:
        return _heist_cards(table, hand)
    if not table.layout.has(table.abilities.once_a_turn, table.paying_for):
        return 0
    return _to_lay(table, hand, table.interrupted)


def _to_lay(table: Table, hand: i64, question: i64) -> i64:
    """The cards that are waiting for more Tag Along or Steal Phases."""
    treasures = hand & table.layout.treasures if table.arrived else i64(0)
    if question == ASK_RECRUIT:
        return treasures | hand & table.layout.characters
    return treasures if question == ASK_STEAL else i64(0)


def _best_use(
    tastes: Tastes, table: Table, hand: i64, usable: i64, new_card: i64, keeping: i64
) -> i64:
    """The ability that gains most over its cost, or PASS if none does."""
    best: i64 = PASS
    most: i64 = 0
    while usable:
        role = table.layout.first(usable)
        usable &= ~table.layout.only(role)
        gain = gain_of_using(tastes.habits, table, hand, role, new_card)
        if gain > most:
            gain -= cost_of_using(tastes, table, hand, role, keeping, gain - most)
        if gain > most:
            best = USE + role
            most = gain
    return best


def _cheapest_use(
    tastes: Tastes, table: Table, hand: i64, usable: i64, keeping: i64
) -> tuple[i64, i64]:
    """Of abilities that would all serve: the action, and its cost."""
    best: i64 = PASS
    least: i64 = TOO_DEAR
    while usable:
        role = table.layout.first(usable)
        usable &= ~table.layout.only(role)
        cost = cost_of_using(tastes, table, hand, role, keeping, least)
        if cost < least:
            best = USE + role
            least = cost
    return best, least


def _odds(table: Table, hand: i64, wanted: i64, prize: i64) -> i64:
    """The prize, times the chance that the next card is one of the wanted roles."""
    unseen = table.unseen(hand)
    return (
        prize * table.layout.size(unseen & wanted) // table.layout.size(unseen)
        if unseen
        else i64(0)
    )


def _would_be_robbed(table: Table) -> bool:
    """Whether a rival can rob at every turn, and I cannot rob back."""
    abilities = table.abilities
    robbers = (
        abilities.having[ROB] & (abilities.paid | abilities.on_turn) & ~abilities.having[COUNTS_AS]
    )
    crews: i64 = 0
    for seat in table.seats:
        crews |= seat.crew
    return crews & robbers != 0 and table.active.crew & robbers == 0


def _travel(tastes: Tastes, table: Table, hand: i64, usable: i64) -> i64:
    habits, layout = tastes.habits, table.layout
    held = _heist_cards(table, hand)
    parts = layout.size(held)
    if parts < 2:
        return PASS
    last_chance = turns_to_come(table) == 0
    if parts == 3:
        others = (hand - held) & ~layout.only(FOE) & ~layout.only(DELAY)
        guards = table.active.characters + layout.size(others)
        crowded = table.over_limit() or last_chance
        if not last_chance and table.abilities.having[ROB] and _would_be_robbed(table):
            return PASS
        return TRAVEL if crowded or 10 * guards >= habits.guards_before_heist else PASS
    if not usable:
        return PASS
    stand_ins = usable & table.abilities.counting_as[TRAVEL]
    if layout.has(held, TRAVEL):
        missing = layout.treasures if layout.has(held, LOCATION) else layout.only(LOCATION)
    else:
        missing = layout.only(TRAVEL)
        use, cost = _cheapest_use(tastes, table, hand, stand_ins, held)
        value = table.numbers.values[layout.first(held & layout.treasures)]
        if cost < (1000 if last_chance else habits.heist) * value:
            return use
    prize = _odds(table, hand, missing, habits.missing_card)
    return _best_use(
        tastes, table, hand, usable - stand_ins, 4 * prize if last_chance else prize, held
    )


def _recruit_or_steal(tastes: Tastes, table: Table, hand: i64, cards: i64, usable: i64) -> i64:
    if not cards:
        return PASS
    layout, abilities = table.layout, table.abilities
    if usable & abilities.once_a_turn:
        use = _best_use(tastes, table, hand, usable, 0, _to_lay(table, hand, table.question))
        if use != PASS:
            return use
    if table.question == ASK_STEAL:
        return layout.last(cards)
    robbers = cards & abilities.on_recruited & abilities.having[ROB]
    if robbers and turns_to_come(table) > 1:  # the last to rob keeps the Treasure
        cards -= robbers
    # First whoever lets me lay more cards in this very turn.
    if cards & abilities.having[RECRUITS] & ~abilities.paid and layout.size(cards) >= 2:
        cards &= abilities.having[RECRUITS] & ~abilities.paid
    elif cards & abilities.having[STEALS] and table.arrived and layout.treasures_in(hand) >= 2:
        cards &= abilities.having[STEALS]
    best: i64 = PASS
    most: i64 = -TOO_DEAR
    while cards:
        role = layout.first(cards)
        cards &= ~layout.only(role)
        if tastes.in_hand[role] > most:
            best = role
            most = tastes.in_hand[role]
    return best


def _least_able(tastes: Tastes, table: Table, cards: i64) -> i64:
    """Of Characters in play. Of Treasures, the first is the least valuable."""
    best = table.layout.first(cards)
    while cards:
        role = table.layout.first(cards)
        cards &= ~table.layout.only(role)
        if tastes.in_play[role] < tastes.in_play[best]:
            best = role
    return best


def _rob(table: Table) -> i64:
    """The richest prize, above all from the leader."""
    best: i64 = 0
    most: i64 = 0
    for seat in range(table.numbers.players):
        if table.may_rob(seat):
            gain = 2 * table.numbers.values[table.prize(seat)] + table.seats[seat].points
            if gain > most:
                best = seat
                most = gain
    return ROB_SEAT + best


def _threaten(tastes: Tastes, table: Table, hand: i64, cards: i64, usable: i64) -> i64:
    habits = tastes.habits
    me = table.seats[table.asked]
    victim = table.active
    blow = habits.hit_nothing
    if victim.crew:
        blow = habits.hit_character
    if victim.treasures:
        blow += habits.hit_treasure if not victim.crew else habits.hit_treasure // 2
    if not victim.crew and victim.treasures:
        blow += habits.hit_character
    eagerness = habits.hit_leader * (victim.points - me.points)
    eagerness += habits.hit_with_full_hand * (me.hand_size - me.hand_limit)
    if turns_to_come(table) <= 1:
        eagerness += habits.hit_late
    risk = backlash(tastes, table) if victim.crew & table.abilities.on_threatened else i64(0)
    best: i64 = PASS
    most: i64 = 0
    for role in range(i64(FOE), GOD + 1):
        if table.layout.has(cards, role):
            action, cost = role, worth(tastes, table, hand, role)
        elif usable & table.abilities.counting_as[role]:
            posing = usable & table.abilities.counting_as[role]
            action, cost = _cheapest_use(tastes, table, hand, posing, 0)
        else:
            continue
        gain = blow + habits.hit_with_god if role == GOD else blow
        if role == DELAY:
            if table.deck_size < table.numbers.draw * table.numbers.players - 1:
                continue  # the victim has no turn left to miss
            gain = habits.hit_with_delay * table.numbers.turns_missed // 2
        gain += eagerness - cost
        if table.deck_size == 0:
            gain = 1 + i64(role == GOD)
        gain -= risk
        if gain > most:
            best = action
            most = gain
    return best


def _penalty(tastes: Tastes, table: Table) -> i64:
    habits, me = tastes.habits, table.active
    if table.danger == DELAY:
        return habits.lose_turn * min(table.numbers.turns_missed, turns_to_come(table))
    if me.crew:
        points = habits.lose_character + tastes.in_play[_least_able(tastes, table, me.crew)]
        return points + habits.lose_last_shield if me.treasures else points
    if me.loot:
        return habits.lose_treasure * table.numbers.values[table.layout.first(me.loot)]
    return 0


def _defend(tastes: Tastes, table: Table, hand: i64, cards: i64, usable: i64) -> i64:
    penalty = _penalty(tastes, table)
    if penalty == 0:
        return PASS
    if turns_to_come(table) == 0:
        penalty *= 10
    best: i64 = PASS
    least = penalty
    if cards:
        role, cost = cheapest(tastes, table, hand, cards)
        if table.over_limit():
            cost -= tastes.habits.full_hand_discount
        if cost < least:
            best = role
            least = cost
    if not usable:
        return best
    danger = table.danger
    answers = usable & (table.abilities.answering[danger] | table.abilities.immune_to[danger])
    use, cost = _cheapest_use(tastes, table, hand, answers, 0)
    if cost < least:
        return use
    if cards:
        return best
    prize = _odds(table, hand, table.numbers.answers[danger], penalty)
    return _best_use(tastes, table, hand, usable - answers, prize, 0)
