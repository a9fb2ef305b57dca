"""The rule-of-thumb player: it prices every card and penalty, and takes the better bargain."""

from typing import Final, final

from mypy_extensions import i64

from timebandits.bots.habits import Habits
from timebandits.bots.policy import Policy
from timebandits.bots.worth import (
    TOO_DEAR,
    Tastes,
    backlash,
    best_to_salvage,
    cheapest,
    cost_of_using,
    gain_of_playing,
    gain_of_using,
    harm,
    overreach,
    spare,
    turns_to_come,
    worth,
)
from timebandits.engine.core.packed import PASS, ROB_SEAT, USE, Pile
from timebandits.engine.core.position import (
    ASK_DEFEND,
    ASK_DESTINATION,
    ASK_DISCARD,
    ASK_FORFEIT,
    ASK_PAY,
    ASK_RECRUIT,
    ASK_ROB,
    ASK_SALVAGE,
    ASK_STEAL,
    ASK_THREATEN,
    ASK_TRAVEL,
    NO_DANGER,
)
from timebandits.engine.core.table import Table
from timebandits.engine.rules.effects import COUNTS_AS, RECRUITS, ROB, STEALS
from timebandits.engine.rules.roles import (
    DELAY,
    FOE,
    GOD,
    LOCATION,
    PUBLISHED_ROLES,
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
        self._tastes: Tastes | None = None

    def decide(self, table: Table, hand: Pile) -> i64:
        cards = table.playable(hand.roles)
        usable = table.usable()
        question = table.question
        if not cards | usable:
            return _rob(table) if question == ASK_ROB else i64(PASS)
        tastes = self._tastes
        if tastes is None or tastes.numbers is not table.numbers:
            habits = self.duel if table.numbers.players == 2 else self.crowd
            tastes = self._tastes = Tastes(habits, table.numbers)
        if question == ASK_TRAVEL:
            return _travel(tastes, table, hand, cards, usable)
        if question == ASK_DESTINATION:
            location, gain = _best_to_play(tastes, table, hand, cards)
            heist = table.danger == NO_DANGER and hand.roles & tastes.prizes != 0
            return location if heist or 2 * gain > tastes.habits.location else i64(PASS)
        if question == ASK_THREATEN:
            return _threaten(tastes, table, hand, cards, usable)
        if question == ASK_DEFEND:
            return _defend(tastes, table, hand, cards, usable)
        if question == ASK_FORFEIT:
            return _least_missed(tastes, table, cards)[0]
        if question in (ASK_RECRUIT, ASK_STEAL):
            return _recruit_or_steal(tastes, table, hand, cards, usable)
        if question == ASK_DISCARD:
            use = _best_use(tastes, table, hand, usable, tastes.habits.new_card, tastes.no_cards)
            if use != PASS or not cards:
                return use
        if question == ASK_SALVAGE:
            return best_to_salvage(tastes, table, hand)[0]
        if question == ASK_PAY and (unwanted := spare(hand, _paid_for(tastes, table, hand))):
            cards = unwanted
        return cheapest(tastes, table, hand, cards)[0]


def _heist_cards(tastes: Tastes, table: Table, hand: Pile) -> Pile:
    """One each of the Travel, Location and best Treasure that the hand holds."""
    layout, kept = table.layout, tastes.kept
    kept.clear()
    if prizes := hand.roles & tastes.prizes:
        kept.add(layout.last(prizes))
    for kind in range(i64(TRAVEL), LOCATION + 1):
        if roles := hand.roles & layout.kinds[kind]:
            kept.add(layout.first(roles))
    return kept


def _paid_for(tastes: Tastes, table: Table, hand: Pile) -> Pile:
    """The cards that the ability being paid for is meant to serve."""
    if table.interrupted == ASK_TRAVEL:
        return _heist_cards(tastes, table, hand)
    if not table.layout.has(table.abilities.once_a_turn, table.paying_for):
        return tastes.no_cards
    return _to_lay(tastes, table, hand, table.interrupted)


def _to_lay(tastes: Tastes, table: Table, hand: Pile, question: i64) -> Pile:
    """The cards that are waiting for more Tag Along or Steal Phases."""
    roles = tastes.prizes if table.arrived and question in (ASK_RECRUIT, ASK_STEAL) else i64(0)
    if question == ASK_RECRUIT:
        roles |= table.layout.characters
    roles &= hand.roles
    kept = tastes.kept
    kept.clear()
    while roles:
        role = table.layout.first(roles)
        for _ in range(hand.count(role)):
            kept.add(role)
        roles = table.layout.rest(roles)
    return kept


def _best_to_play(tastes: Tastes, table: Table, hand: Pile, cards: i64) -> tuple[i64, i64]:
    """Of cards of one kind: the role, and what it brings beyond a plain one."""
    best: i64 = PASS
    most: i64 = -TOO_DEAR
    while cards:
        role = table.layout.first(cards)
        cards = table.layout.rest(cards)
        gain: i64 = 0
        if role >= PUBLISHED_ROLES:
            gain = gain_of_playing(tastes, table, hand, role)
            gain += tastes.in_play[role] if table.layout.has(table.active.able, role) else i64(0)
        if table.layout.kind(role) == TREASURE:
            gain += tastes.habits.lose_treasure * max(
                table.numbers.values[role], table.gain(table.turn, role)
            )
        if gain > most:
            best, most = role, gain
    return best, most


def _best_use(
    tastes: Tastes, table: Table, hand: Pile, usable: i64, new_card: i64, keeping: Pile
) -> i64:
    """The ability that gains most over its cost, or PASS if none does."""
    best: i64 = PASS
    most: i64 = 0
    while usable:
        role = table.layout.first(usable)
        usable = table.layout.rest(usable)
        gain = gain_of_using(tastes, table, hand, role, new_card)
        if gain > most:
            gain -= cost_of_using(tastes, table, hand, role, keeping, gain - most)
        if gain > most:
            best = USE + role
            most = gain
    return best


def _cheapest_use(
    tastes: Tastes, table: Table, hand: Pile, usable: i64, keeping: Pile
) -> tuple[i64, i64]:
    """Of abilities that would all serve: the action, and its cost."""
    best: i64 = PASS
    least: i64 = TOO_DEAR
    while usable:
        role = table.layout.first(usable)
        usable = table.layout.rest(usable)
        cost = cost_of_using(tastes, table, hand, role, keeping, least)
        if cost < least:
            best = USE + role
            least = cost
    return best, least


def _odds(table: Table, hand: Pile, wanted: i64, prize: i64) -> i64:
    """The prize, times the chance that the next card is one of the wanted roles."""
    unseen = table.hidden.size - hand.size
    return prize * (table.hidden.among(wanted) - hand.among(wanted)) // unseen if unseen else i64(0)


def _would_be_robbed(table: Table) -> bool:
    """Whether a rival can rob at every turn, and I cannot rob back."""
    abilities = table.abilities
    robbers = (
        abilities.having[ROB] & (abilities.paid | abilities.on_turn) & ~abilities.having[COUNTS_AS]
    )
    paid = robbers & abilities.paid
    while paid:
        role = table.layout.first(paid)
        paid = table.layout.rest(paid)
        if abilities.prices[role] > table.numbers.draw + 1:  # too seldom afforded to wait for
            robbers -= table.layout.only(role)
    working: i64 = 0
    for seat in table.seats:
        working |= seat.working
    mine = table.active.working
    return working & robbers != 0 and mine & (robbers | abilities.safe_from_robbery) == 0


def _travel(tastes: Tastes, table: Table, hand: Pile, cards: i64, usable: i64) -> i64:
    habits, layout = tastes.habits, table.layout
    if cards & layout.events:
        event, gain = _best_to_play(tastes, table, hand, cards & layout.events)
        is_pressed = table.over_limit() or turns_to_come(table) == 0
        if gain > (i64(0) if is_pressed else max(tastes.in_hand[event], i64(0))):
            return event
    travels = cards & layout.kinds[TRAVEL]
    has_location = hand.roles & layout.kinds[LOCATION] != 0
    parts = i64(travels != 0) + i64(has_location) + i64(hand.roles & tastes.prizes != 0)
    if parts < 3 and travels and layout.varied & (1 << TRAVEL | 1 << LOCATION):
        trip = _trip_for_its_own_sake(tastes, table, hand, travels)
        if trip != PASS:
            return trip
    if parts < 2:
        return PASS
    last_chance = turns_to_come(table) == 0
    if parts == 3:
        guards = table.active.characters + hand.size - 3 - hand.of_kind(FOE) - hand.of_kind(DELAY)
        crowded = table.over_limit() or last_chance
        if not last_chance and table.abilities.having[ROB] and _would_be_robbed(table):
            return PASS
        if crowded or 10 * guards >= habits.guards_before_heist:
            return _best_to_play(tastes, table, hand, travels)[0]
        return PASS
    if not usable:
        return PASS
    held = _heist_cards(tastes, table, hand)
    stand_ins = usable & table.abilities.counting_as[TRAVEL]
    if travels:
        missing = tastes.prizes if has_location else layout.kinds[LOCATION]
    else:
        missing = layout.kinds[TRAVEL]
        use, cost = _cheapest_use(tastes, table, hand, stand_ins, held)
        value = table.numbers.values[layout.first(held.roles & layout.treasures)]
        if cost < (1000 if last_chance else habits.heist) * value:
            return use
    prize = _odds(table, hand, missing, habits.missing_card)
    return _best_use(
        tastes, table, hand, usable - stand_ins, 4 * prize if last_chance else prize, held
    )


def _trip_for_its_own_sake(tastes: Tastes, table: Table, hand: Pile, travels: i64) -> i64:
    """With nothing to steal: the Travel to play for its ability or a Location's, or else PASS."""
    travel, gain = _best_to_play(tastes, table, hand, travels)
    gain -= max(worth(tastes, table, hand, travel) - tastes.in_hand[travel], i64(0))
    if locations := hand.roles & table.layout.kinds[LOCATION]:
        location, there = _best_to_play(tastes, table, hand, locations)
        cost = max(worth(tastes, table, hand, location) - tastes.in_hand[location], i64(0))
        gain += there - cost if 2 * there > tastes.habits.location else i64(0)
    if table.active.at_location:
        gain -= tastes.in_play[table.active.location]
    return travel if gain > 0 else i64(PASS)


def _recruit_or_steal(tastes: Tastes, table: Table, hand: Pile, cards: i64, usable: i64) -> i64:
    if not cards:
        return PASS
    layout, abilities = table.layout, table.abilities
    if usable & abilities.once_a_turn:
        use = _best_use(
            tastes, table, hand, usable, 0, _to_lay(tastes, table, hand, table.question)
        )
        if use != PASS:
            return use
    if table.question == ASK_STEAL:
        treasure, gain = _best_to_play(tastes, table, hand, cards)
        return treasure if gain > 0 else i64(PASS)
    robbers = cards & abilities.on_played & abilities.having[ROB]
    if robbers and turns_to_come(table) > 1:  # the last to rob keeps the Treasure
        cards -= robbers
    # First whoever lets me lay more cards in this very turn.
    if cards & abilities.having[RECRUITS] & ~abilities.paid and hand.among(cards) >= 2:
        cards &= abilities.having[RECRUITS] & ~abilities.paid
    elif cards & abilities.having[STEALS] and table.arrived and hand.of_kind(TREASURE) >= 2:
        cards &= abilities.having[STEALS]
    best: i64 = PASS
    most: i64 = -tastes.habits.lose_character  # some are more trouble than they are worth
    while cards:
        role = layout.first(cards)
        cards = layout.rest(cards)
        if tastes.in_hand[role] > most:
            best = role
            most = tastes.in_hand[role]
    return best


def _least_missed(tastes: Tastes, table: Table, cards: i64) -> tuple[i64, i64]:
    """Of a crew or of Treasures: the role that is least missed, and by how much."""
    best: i64 = 0
    least: i64 = TOO_DEAR
    while cards:
        role = table.layout.first(cards)
        cards = table.layout.rest(cards)
        points = tastes.in_play[role] + tastes.habits.lose_treasure * table.loss(table.turn, role)
        if points < least:
            best, least = role, points
    return best, least


def _rob(table: Table) -> i64:
    """The richest prize, above all from the leader."""
    best: i64 = 0
    most: i64 = -TOO_DEAR
    for seat in range(table.numbers.players):
        if table.may_rob(seat):
            gain = 2 * table.loss(seat, table.prize(seat)) + table.seats[seat].points
            if gain > most:
                best = seat
                most = gain
    return ROB_SEAT + best


def _threaten(tastes: Tastes, table: Table, hand: Pile, cards: i64, usable: i64) -> i64:
    habits = tastes.habits
    me = table.seats[table.asked]
    victim = table.active
    blow = habits.hit_character if victim.crew else habits.hit_nothing
    if victim.treasures:
        blow += (
            habits.hit_treasure // 2 if victim.crew else habits.hit_treasure + habits.hit_character
        )
    eagerness = habits.hit_leader * (victim.points - me.points)
    eagerness += habits.hit_with_full_hand * (me.hand_size - me.hand_limit)
    if turns_to_come(table) <= 1:
        eagerness += habits.hit_late
    risk = backlash(tastes, table) if victim.working & table.abilities.on_threatened else i64(0)
    best: i64 = PASS
    most: i64 = 0
    for kind in range(i64(FOE), GOD + 1):
        extra: i64 = 0
        if cards & table.layout.kinds[kind]:
            action, extra = _best_to_play(tastes, table, hand, cards & table.layout.kinds[kind])
            cost = worth(tastes, table, hand, action) - tastes.in_hand[action] // 2
        elif usable & table.abilities.counting_as[kind]:
            posing = usable & table.abilities.counting_as[kind]
            action, cost = _cheapest_use(tastes, table, hand, posing, tastes.no_cards)
            if action != PASS:
                cost += overreach(habits, table, action - USE)
        else:
            continue
        gain = blow + habits.hit_with_god if kind == GOD else blow
        if kind == DELAY:
            if table.deck_size < table.numbers.draw * table.numbers.players - 1:
                continue  # the victim has no turn left to miss
            gain = habits.hit_with_delay * table.numbers.turns_missed // 2
        gain += eagerness - cost
        if table.deck_size == 0:
            gain = 1 + i64(kind == GOD)
        gain += extra - risk
        if gain > most:
            best = action
            most = gain
    return best


def _penalty(tastes: Tastes, table: Table) -> i64:
    habits, me = tastes.habits, table.active
    points: i64 = 0
    if table.threat & table.abilities.on_unanswered:
        role = table.layout.first(table.threat)
        points = max(harm(tastes, table, table.turn, role), 2 * tastes.in_hand[role])
    if table.danger == DELAY:
        return points + habits.lose_turn * min(table.numbers.turns_missed, turns_to_come(table))
    if me.crew:
        points += habits.lose_character + _least_missed(tastes, table, me.crew)[1]
        return points + habits.lose_last_shield if me.treasures else points
    return points + _least_missed(tastes, table, me.loot)[1] if me.loot else points


def _best_answer(tastes: Tastes, table: Table, hand: Pile, cards: i64) -> tuple[i64, i64]:
    """The role that costs least to play, and that cost."""
    best, least = cheapest(tastes, table, hand, cards & ~table.abilities.on_played)
    cards &= table.abilities.on_played
    while cards:
        role = table.layout.first(cards)
        cards = table.layout.rest(cards)
        cost = worth(tastes, table, hand, role) - gain_of_playing(tastes, table, hand, role)
        if cost < least:
            best, least = role, cost
    return best, least


def _defend(tastes: Tastes, table: Table, hand: Pile, cards: i64, usable: i64) -> i64:
    penalty = _penalty(tastes, table)
    if penalty <= 0:
        return PASS
    if turns_to_come(table) == 0:
        penalty *= 10
    best: i64 = PASS
    least = penalty
    if cards:
        role, cost = _best_answer(tastes, table, hand, cards)
        if table.over_limit():
            cost -= tastes.habits.full_hand_discount
        if cost < least:
            best = role
            least = cost
    if not usable:
        return best
    danger = table.danger
    answers = usable & table.abilities.stopping(danger)
    use, cost = _cheapest_use(tastes, table, hand, answers, tastes.no_cards)
    if cost < least:
        return use
    if cards:
        return best
    prize = _odds(table, hand, table.numbers.answers[danger], penalty)
    return _best_use(tastes, table, hand, usable - answers, prize, tastes.no_cards)
