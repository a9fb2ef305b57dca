"""The rules, as a state machine over what everyone can see.

Who is asked what depends on public facts alone, so a Table holds no hand and no deck. It says
which cards may be played and how many were drawn; its owner moves the hidden cards.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.abilities import NO_KIND
from timebandits.engine.core.numbers import Numbers
from timebandits.engine.core.packed import PASS, ROB_SEAT, USE
from timebandits.engine.core.packed_player import PackedPlayer
from timebandits.engine.rules.effects import (
    COUNTS_AS,
    DRAW,
    HAND_LIMIT,
    RECRUITS,
    RIVALS_DISCARD,
    ROB,
    STEALS,
)
from timebandits.engine.rules.roles import DELAY, FOE, GOD, TRAVEL

ASK_TRAVEL: Final = 0
ASK_DESTINATION: Final = 1
ASK_RECRUIT: Final = 2
ASK_STEAL: Final = 3
ASK_THREATEN: Final = 4
ASK_DEFEND: Final = 5
ASK_FORFEIT: Final = 6
ASK_DISCARD: Final = 7
ASK_PAY: Final = 8
ASK_ROB: Final = 9
ASK_SHED: Final = 10
GAME_OVER: Final = 11

NO_DANGER: Final = -1


@final
@mypyc_attr(acyclic=True)
class Table:
    def __init__(self, numbers: Numbers) -> None:
        """An empty table: `start` or `load` it."""
        self.numbers: Final = numbers
        self.layout: Final = numbers.layout
        self.abilities: Final = numbers.abilities
        self.seats: Final = vec[PackedPlayer]([PackedPlayer() for _ in range(numbers.players)])
        self.active = self.seats[0]  # the seat whose turn it is
        self.first: i64 = 0
        self.turn: i64 = 0
        self.asked: i64 = 0  # the seat that must answer
        self.turns_played: i64 = 0
        self.question: i64 = GAME_OVER
        self.deck_size: i64 = 0
        self.shown: i64 = 0  # every card that has left a hand, wherever it lies now
        self.arrived = False  # played a Location in this turn's Travel Phase
        self.recruited: i64 = 0  # these two count this turn's
        self.stolen: i64 = 0
        self.danger: i64 = NO_DANGER
        self.paying_for: i64 = 0
        self.owed: i64 = 0  # cards still to pay or to shed
        self.interrupted: i64 = 0  # the question that waits for an ability to finish
        # What abilities have done in this turn, and have yet to do.
        self.acted: i64 = 0  # a filter on the crew
        self.extra_limit: i64 = 0
        self.to_rob: i64 = 0
        self.to_shed: i64 = 0  # for each rival
        # What the last move set off.
        self.ability_draw: i64 = 0  # for the seat whose turn it was
        self.turns_skipped: i64 = 0
        self.luck_draw: i64 = 0

    def start(self, heights: vec[i64]) -> None:
        """Deal and begin the first turn. `heights` ranks each seat, 0 for the shortest."""
        players = self.numbers.players
        self.deck_size = self.numbers.deck_size
        self.shown = self.turns_played = self.ability_draw = self.turns_skipped = 0
        self.extra_limit = 0
        for seat in range(players):
            if heights[seat] == 0:
                self.first = seat
        seat = self.first
        for place in range(players):
            dealt = self.numbers.hand_sizes[place]
            self.seats[seat].sit(place, heights[seat], dealt, self.numbers.hand_limits[place])
            self.deck_size -= dealt
            seat = self.left_of(seat)
        self._begin_turn(self.first)

    def load(self, other: "Table") -> None:
        """Become a copy of another table of the same game, without allocating."""
        for seat in range(self.numbers.players):
            self.seats[seat].load(other.seats[seat])
        self.active = self.seats[other.turn]
        self.first = other.first
        self.turn = other.turn
        self.asked = other.asked
        self.turns_played = other.turns_played
        self.question = other.question
        self.deck_size = other.deck_size
        self.shown = other.shown
        self.arrived = other.arrived
        self.recruited = other.recruited
        self.stolen = other.stolen
        self.danger = other.danger
        self.paying_for = other.paying_for
        self.owed = other.owed
        self.interrupted = other.interrupted
        self.acted = other.acted
        self.extra_limit = other.extra_limit
        self.to_rob = other.to_rob
        self.to_shed = other.to_shed
        self.ability_draw = other.ability_draw
        self.turns_skipped = other.turns_skipped
        self.luck_draw = other.luck_draw

    def copy(self) -> "Table":
        twin = Table(self.numbers)
        twin.load(self)
        return twin

    # Who is asked, and what they may answer

    def left_of(self, seat: i64) -> i64:
        return seat + 1 if seat + 1 < self.numbers.players else i64(0)

    def right_of(self, seat: i64) -> i64:
        return (seat if seat > 0 else self.numbers.players) - 1

    def to_move(self) -> i64:
        return self.asked

    def unseen(self, hand: i64) -> i64:
        """The cards that the holder of this hand cannot place."""
        return self.numbers.deck - self.shown - hand

    def over_limit(self) -> bool:
        return self.active.hand_size > self.active.hand_limit

    def playable(self, hand: i64) -> i64:
        """The cards that may be played: from this hand or, for a forfeit, from the table."""
        question = self.question
        if question > ASK_THREATEN:
            return self._playable_late(hand)
        if self.abilities.immune and question == ASK_THREATEN:
            return hand & self._dangers()
        return hand & self.numbers.asked_for[question]

    def _playable_late(self, hand: i64) -> i64:
        question = self.question
        if question == ASK_DEFEND:
            return hand & self.numbers.answers[self.danger]
        if question == ASK_FORFEIT:
            return self.active.crew if self.active.crew else self.active.loot
        if question == ASK_DISCARD:
            return hand if self.over_limit() else i64(0)
        return hand if question in (ASK_PAY, ASK_SHED) else i64(0)

    def usable(self) -> i64:
        """The Characters in play whose ability may be paid for."""
        if self.question == ASK_THREATEN:
            return self._posing_dangers() if self.abilities.posing else i64(0)
        crew = self.active.crew & self.abilities.paid
        return self._useful(crew) if crew else i64(0)

    def _useful(self, crew: i64) -> i64:
        abilities = self.abilities
        question = self.question
        if question == ASK_DESTINATION or (question > ASK_DEFEND and question != ASK_DISCARD):
            return 0
        useful = abilities.having[DRAW] if self.deck_size else i64(0)
        if crew & abilities.once_a_turn:
            crew &= ~(self.acted & abilities.once_a_turn)
            useful |= self._useful_once()
        useful &= ~abilities.having[COUNTS_AS]  # these wait until their kind could be played
        if question == ASK_TRAVEL:
            useful |= abilities.counting_as[TRAVEL]
        elif question == ASK_DEFEND:
            useful |= abilities.answering[self.danger]
        return crew & useful & abilities.affordable(self.active.hand_size)

    def may_pass(self) -> bool:
        question = self.question
        return question <= ASK_DEFEND or (question == ASK_DISCARD and not self.over_limit())

    def may_rob(self, seat: i64) -> bool:
        return seat < self.numbers.players and seat != self.turn and self.seats[seat].loot != 0

    def prize(self, seat: i64) -> i64:
        """The role of the Treasure that robbing a seat takes: its most valuable."""
        return self.layout.last(self.seats[seat].loot)

    def comes_from_hand(self, action: i64) -> bool:
        return action < PASS and self.question != ASK_FORFEIT

    def phases(self, effect: i64) -> i64:
        """How many STEALS or RECRUITS this turn allows."""
        most: i64 = 1
        characters = self.at_work() & self.abilities.having[effect]
        while characters:
            most = max(most, self.abilities.amount(self.layout.first(characters), effect))
            characters = self.layout.rest(characters)
        return most

    def is_immune(self, danger: i64) -> bool:
        return self.at_work() & self.abilities.immune_to[danger] != 0

    def at_work(self) -> i64:
        """The Characters whose lasting effects hold for the seat whose turn it is."""
        return self.active.crew & self.abilities.always | self.acted

    def guards(self, danger: i64) -> i64:
        """The Characters who could be paid to stop it, if it came now."""
        twin = self.copy()
        twin.question, twin.danger = ASK_DEFEND, danger
        return twin.usable() & (self.abilities.answering[danger] | self.abilities.immune_to[danger])

    def coming_turns(self) -> list[int]:
        """The seats whose turns follow this one, if nobody plays another card."""
        twin = self.copy()
        seats: list[int] = []
        while twin.question != GAME_OVER:
            seats.append(twin.turn)
            twin._begin_turn(twin.left_of(twin.turn))
        return seats[1:]

    def _dangers(self) -> i64:
        dangers = self.numbers.dangers
        for danger in range(i64(FOE), GOD + 1):
            if self.is_immune(danger):
                dangers &= ~self.layout.only(danger)
        return dangers

    def _posing_dangers(self) -> i64:
        characters: i64 = 0
        for danger in range(i64(FOE), GOD + 1):
            if not self.is_immune(danger):
                characters |= self.abilities.counting_as[danger]
        rival = self.seats[self.asked]
        return rival.crew & characters & self.abilities.affordable(rival.hand_size)

    def _useful_once(self) -> i64:
        """The Characters with an effect, other than a draw, that would do something now."""
        abilities = self.abilities
        useful: i64 = 0
        if self._anyone_to_rob():
            useful |= abilities.having[ROB]
        if self._next_to_shed(self.turn) != self.turn:
            useful |= abilities.having[RIVALS_DISCARD]
        if self.question == ASK_RECRUIT:
            useful |= self._giving_more(RECRUITS)
        elif self.question == ASK_STEAL:
            useful |= self._giving_more(STEALS)
        elif self.question == ASK_DEFEND:
            useful |= abilities.immune_to[self.danger]
        elif self.question == ASK_DISCARD and self.over_limit():
            useful |= abilities.having[HAND_LIMIT]
        return useful

    def _giving_more(self, effect: i64) -> i64:
        more: i64 = 0
        characters = self.active.crew & self.abilities.having[effect]
        while characters:
            role = self.layout.first(characters)
            if self.abilities.amount(role, effect) > self.phases(effect):
                more |= self.layout.only(role)
            characters = self.layout.rest(characters)
        return more

    def _anyone_to_rob(self) -> bool:
        seat = self.left_of(self.turn)
        while seat != self.turn and not self.may_rob(seat):
            seat = self.left_of(seat)
        return seat != self.turn

    def _next_to_shed(self, after: i64) -> i64:
        """The next rival who holds a card, or else the seat whose turn it is."""
        seat = self.left_of(after)
        while seat != self.turn and self.seats[seat].hand_size == 0:
            seat = self.left_of(seat)
        return seat

    # What an answer does

    def play(self, action: i64) -> None:
        """Carry out a legal action, up to the next question."""
        self.ability_draw = self.turns_skipped = self.luck_draw = 0
        if action == PASS:
            self._pass()
        elif action < PASS:
            self._play_card(action)
        elif action < ROB_SEAT:
            self.interrupted = self.question
            self.paying_for = action - USE
            self.owed = self.abilities.prices[self.paying_for]
            self._ask_payment()
        else:
            self._rob(action - ROB_SEAT)

    def _pass(self) -> None:
        question = self.question
        if question == ASK_TRAVEL:
            self.question = ASK_RECRUIT
        elif question == ASK_DESTINATION:
            self._arrive()
        elif question == ASK_RECRUIT and self.arrived:
            self.question = ASK_STEAL
        elif question <= ASK_STEAL:
            self._ask(ASK_THREATEN)
        elif question == ASK_THREATEN:
            self.asked = self.left_of(self.asked) if self.numbers.anyone_threatens else self.turn
            if self.asked == self.turn:
                self._last_phase()
        elif question == ASK_DEFEND:
            self._suffer()
        else:
            self._begin_turn(self.left_of(self.turn))

    def _play_card(self, role: i64) -> None:
        question = self.question
        if question == ASK_FORFEIT:
            self._forfeit(role)
            return
        self.seats[self.asked].hand_size -= 1
        self.shown += self.layout.one(role)
        if question == ASK_DESTINATION:
            self.active.at_location = True
            if self.danger == NO_DANGER:
                self.arrived = True
            self._arrive()
        elif question == ASK_RECRUIT:
            self._recruit(role)
        elif question == ASK_STEAL:
            self._steal(role)
        elif question == ASK_THREATEN:
            self._threaten(role)
        elif question == ASK_PAY:
            self.owed -= 1
            self._ask_payment()
        elif question == ASK_SHED:
            self.owed -= 1
            if self.owed == 0:
                self._ask_next_to_shed()
        elif role == TRAVEL and question != ASK_DISCARD:
            self.active.at_location = False
            self.question = ASK_DESTINATION
        else:
            self._last_phase()

    def _ask(self, question: i64) -> None:
        if question == ASK_DISCARD:
            self._last_phase()
            return
        self.question = question
        if question == ASK_THREATEN:
            self.asked = self.left_of(self.turn)

    def _arrive(self) -> None:
        if self.danger == NO_DANGER:
            self.question = ASK_RECRUIT
        else:
            self._last_phase()

    def _recruit(self, role: i64) -> None:
        self._change_crew(role, 1)
        self.recruited += 1
        if self.layout.has(self.abilities.on_recruited, role):
            self._act(self.layout.one(role))
        if self.abilities.having[RECRUITS] and self.recruited < self.phases(RECRUITS):
            self._finish_acts(ASK_RECRUIT)
        else:
            self._finish_acts(i64(ASK_STEAL) if self.arrived else i64(ASK_THREATEN))

    def _steal(self, role: i64) -> None:
        self._change_loot(self.active, role, 1)
        self.active.stolen += 1
        self.stolen += 1
        self._act(self.active.crew & self.abilities.on_steal)
        self._finish_acts(
            i64(ASK_STEAL) if self.stolen < self.phases(STEALS) else i64(ASK_THREATEN)
        )

    def _threaten(self, danger: i64) -> None:
        self.danger = danger
        self.asked = self.turn
        self._act(self.active.crew & self.abilities.on_threatened)
        self._finish_acts(ASK_DEFEND)

    def _suffer(self) -> None:
        if self.danger == DELAY:
            self.active.turns_to_miss = self.numbers.turns_missed
            self._last_phase()
        elif self.active.crew or self.active.loot:
            self.question = ASK_FORFEIT
        else:
            self._last_phase()

    def _forfeit(self, role: i64) -> None:
        if self.active.crew:
            self._change_crew(role, -1)
        else:
            self._change_loot(self.active, role, -1)
        self._last_phase()

    def _change_crew(self, role: i64, cards: i64) -> None:
        self.active.crew += cards * self.layout.one(role)
        self.active.characters += cards
        if self.layout.has(self.abilities.always, role):
            self.active.hand_limit += cards * self.abilities.amount(role, HAND_LIMIT)

    def _change_loot(self, seat: PackedPlayer, role: i64, cards: i64) -> None:
        seat.loot += cards * self.layout.one(role)
        seat.treasures += cards
        seat.points += cards * self.numbers.values[role]

    def _last_phase(self) -> None:
        self.danger = NO_DANGER
        self.question = ASK_DISCARD
        if not (self.over_limit() or self.usable()):
            self._begin_turn(self.left_of(self.turn))

    def _begin_turn(self, seat: i64) -> None:
        self.active.hand_limit -= self.extra_limit
        self.arrived = False
        self.recruited = self.stolen = self.acted = self.extra_limit = 0
        while True:
            if self.deck_size == 0 and (seat == self.first or not self.numbers.last_round):
                self.question = GAME_OVER
                return
            player = self.seats[seat]
            if player.turns_to_miss == 0:
                break
            player.turns_to_miss -= 1
            player.turns_missed += 1
            self.turns_skipped += 1
            seat = self.left_of(seat)
        self.turn = self.asked = seat
        self.active = player
        self.turns_played += 1
        self.luck_draw = self._draw(self.numbers.draw)
        self.question = ASK_TRAVEL
        if player.crew & self.abilities.on_turn:
            last_turns_draw = self.ability_draw
            self._act(player.crew & self.abilities.on_turn)
            self.luck_draw += self.ability_draw - last_turns_draw
            self.ability_draw = last_turns_draw
            self._finish_acts(ASK_TRAVEL)

    def _draw(self, wanted: i64) -> i64:
        drawn = min(wanted, self.deck_size)
        self.deck_size -= drawn
        self.active.hand_size += drawn
        return drawn

    # What abilities do

    def _ask_payment(self) -> None:
        if self.owed > 0:
            self.question = ASK_PAY
            return
        stands_for = self.abilities.amount(self.paying_for, COUNTS_AS)
        if self.interrupted == ASK_THREATEN:
            self._threaten(stands_for)
            return
        self._act(self.layout.one(self.paying_for))
        if stands_for == TRAVEL:
            self.active.at_location = False
            self._finish_acts(ASK_DESTINATION)
        elif stands_for != NO_KIND or (self.danger != NO_DANGER and self.is_immune(self.danger)):
            self._finish_acts(ASK_DISCARD)
        else:
            self._finish_acts(self.interrupted)

    def _act(self, characters: i64) -> None:
        """Set off these Characters' effects. Those that need an answer wait for `_finish_acts`."""
        while characters:
            layout, abilities = self.layout, self.abilities
            role = layout.first(characters)
            copies = layout.count(characters, role)
            self.ability_draw += self._draw(copies * abilities.amount(role, DRAW))
            bonus = copies * abilities.amount(role, HAND_LIMIT)
            self.active.hand_limit += bonus
            self.extra_limit += bonus
            self.to_shed += copies * abilities.amount(role, RIVALS_DISCARD)
            if not layout.has(self.acted, role):
                self.to_rob += abilities.amount(role, ROB)
            self.acted |= layout.only(role)
            characters = layout.rest(characters)

    def _finish_acts(self, then: i64) -> None:
        """Ask whom to rob and what rivals shed, and then the given question."""
        if not self.to_rob | self.to_shed:
            self._ask(then)
            return
        self.interrupted = then
        if self.to_rob and self._anyone_to_rob():
            self.question = ASK_ROB
        else:
            self.to_rob = 0
            self._ask_next_to_shed()

    def _rob(self, seat: i64) -> None:
        role = self.prize(seat)
        self._change_loot(self.seats[seat], role, -1)
        self._change_loot(self.active, role, 1)
        self.to_rob -= 1
        self._finish_acts(self.interrupted)

    def _ask_next_to_shed(self) -> None:
        self.asked = self._next_to_shed(self.asked) if self.to_shed else self.turn
        if self.asked == self.turn:
            self.to_shed = 0
            self._ask(self.interrupted)
        else:
            self.owed = min(self.to_shed, self.seats[self.asked].hand_size)
            self.question = ASK_SHED
