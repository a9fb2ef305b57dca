"""Plays on from a view, on the engine's own table, to find whether something can still happen.

Rivals only pass, and each card that the player draws is whichever unseen card suits them.
"""

from typing import NamedTuple

from timebandits import Kind
from timebandits.bots.search import legal_actions
from timebandits.engine.core.packed import PASS, ROB_SEAT, USE, Pile
from timebandits.engine.core.position import (
    ASK_DEFEND,
    ASK_DESTINATION,
    ASK_DISCARD,
    ASK_PAY,
    ASK_RECRUIT,
    ASK_SHED,
    ASK_STEAL,
    ASK_THREATEN,
    ASK_TRAVEL,
    GAME_OVER,
)
from timebandits.engine.rules.effects import COUNTS_AS, STEALS
from timebandits.engine.rules.roles import KIND_NUMBERS, TRAVEL

PARTS = (Kind.TRAVEL, Kind.LOCATION, Kind.TREASURE)
JUNK = KIND_NUMBERS[Kind.ALLY]
PATIENCE = 40_000  # positions


class Goal(NamedTuple):
    """That the player is asked a question and, if `kind` is given, plays such a card."""

    question: int
    kind: Kind | None = None
    times: int = 1  # in one turn
    now: bool | None = None  # in this turn, in a later one, or in either
    undrawn: tuple[Kind, ...] = ()  # these must come from the hand as it is


def heist(**how):
    return Goal(ASK_STEAL, Kind.TREASURE, **how)


A_TURN = Goal(ASK_TRAVEL, now=False)
A_THREAT = Goal(ASK_THREATEN, now=False)
A_RECRUIT = Goal(ASK_RECRUIT, Kind.CHARACTER, undrawn=(Kind.CHARACTER,))


def after(view, moves):
    """The table and what is left of the hand."""
    table, hand = view.table.copy(), view.packed_hand.copy()
    for move in moves:
        if table.comes_from_hand(move.action):
            hand.remove(move.action)
        table.play(move.action)
    return table, hand


def play(table, action):
    """A card that nobody has seen may be any card, even one of which none is left."""
    if table.comes_from_hand(action) and not table.hidden.count(action):
        table.hidden.add(action)
    table.play(action)


def without(pile, role):
    less = pile.copy()
    less.remove(role)
    return less


def quiet_action(table):
    if table.may_pass():
        return PASS
    return (
        JUNK
        if table.question in (ASK_DISCARD, ASK_PAY, ASK_SHED)
        else legal_actions(table, Pile(table.layout))[0]
    )


def turns_to_come(view, moves=()):
    """Whose they are, if everyone only passes."""
    table, played, seats = after(view, moves)[0], view.turns_played, []
    if table.question == ASK_DEFEND and not moves:  # and the danger is stopped
        play(table, JUNK)
    while table.question != GAME_OVER:
        if table.turns_played > played:
            played = table.turns_played
            seats.append(table.turn)
        play(table, quiet_action(table))
    return seats


class Future:
    def __init__(self, view, moves, goal):
        self.view, self.goal, self.layout = view, goal, view.table.layout
        self.kinds = {view.rules.roles.of(card): card.kind for card in view.rules.cards}
        self.tried = set()
        table, hand = after(view, moves)
        unseen = Pile(self.layout)
        for card in view.unseen:
            unseen.add(view.rules.roles.of(card))
        self.is_possible = self._reaches(table, hand, unseen, 0)

    def _reaches(self, table, hand, unseen, times):
        goal, seat = self.goal, self.view.seat
        while table.question != GAME_OVER and table.asked != seat:
            play(table, quiet_action(table))
        is_now = table.turns_played == self.view.turns_played
        me = table.seats[seat]
        state = (table.turns_played, table.question, table.deck_size, table.owed, table.acted)
        state += (table.arrived, table.paying_for, table.interrupted, me.crew, me.hand_size)
        state += (*hand.counts, *unseen.counts, times, table.to_rob)
        if table.question == GAME_OVER or (goal.now and not is_now) or state in self.tried:
            return False
        if len(self.tried) > PATIENCE:
            return False
        self.tried.add(state)
        counts = table.question == goal.question and goal.now in (None, is_now)
        if counts and goal.kind is None:
            return True
        for action, is_drawn in self._actions(table, hand, unseen):
            done = times + (counts and action < PASS)
            if done >= goal.times:
                return True
            twin, piles = table.copy(), (hand, unseen)
            if is_drawn and action != JUNK:
                piles = (hand, without(unseen, action))
            elif table.comes_from_hand(action) and not is_drawn:
                piles = (without(hand, action), unseen)
            play(twin, action)
            if self._reaches(twin, *piles, done if twin.turns_played == table.turns_played else 0):
                return True
        return False

    def _actions(self, table, hand, unseen):
        """The likeliest first, which only saves time."""
        goal, kinds = self.goal, self.kinds
        if table.question == ASK_THREATEN:
            return [(PASS, False)]
        drawn = table.seats[self.view.seat].hand_size - hand.size
        held = dict.fromkeys(Kind, 0)
        for role, kind in kinds.items():
            held[kind] += hand.count(role)
        needs = dict.fromkeys(PARTS, 1) | {goal.kind: goal.times}
        actions = [(action, False) for action in legal_actions(table, hand)]
        if table.question in (ASK_PAY, ASK_SHED) or (
            table.question == ASK_DISCARD and table.over_limit()
        ):

            def worth(choice):
                action, is_drawn = choice
                if is_drawn or action >= PASS:
                    return 2 if is_drawn else 4
                if self._steals_more(table, action):
                    return 3
                kind = kinds[action]
                return 3 * (held[kind] <= needs.get(kind, 0)) + (kind in needs) / 2

            return sorted(actions + [(JUNK, True)] * bool(drawn), key=worth)
        if drawn and table.question <= ASK_STEAL:
            lucky = {kinds[role]: role for role in legal_actions(table, unseen) if role < PASS}
            wanted = [kind for kind in PARTS if kind in lucky and kind not in goal.undrawn]
            actions += [(lucky[kind], True) for kind in wanted]
        lacking = sum(max(0, needs[kind] - held[kind]) for kind in PARTS)
        is_now = table.turns_played == self.view.turns_played
        is_time = goal.question == ASK_STEAL and goal.now in (None, is_now)

        def order(choice):
            action = choice[0]
            if action >= PASS:
                role = action - USE
                if PASS < action < ROB_SEAT and table.question == ASK_TRAVEL:
                    hires = table.abilities.amount(role, COUNTS_AS) == TRAVEL
                    can_pay = hand.size + drawn - 2 >= table.abilities.prices[role]
                    return 1 if hires and can_pay and is_time and lacking <= drawn + 1 else 3
                if PASS < action < ROB_SEAT:
                    return -1 if self._steals_more(table, role) else 3
                return 2
            if table.question == ASK_TRAVEL:
                return 0 if lacking <= drawn and is_time else 4
            if table.question == ASK_RECRUIT:
                return 0 if self._steals_more(table, action) or goal == A_RECRUIT else 3
            if table.question == ASK_DESTINATION:
                return 0 if is_time and (goal.now or held[Kind.TREASURE] or drawn) else 3
            return 3 if table.question == ASK_DEFEND else 0

        return sorted(actions, key=order)

    def _steals_more(self, table, role):
        return self.goal.times > 1 and self.layout.has(table.abilities.having[STEALS], role)
