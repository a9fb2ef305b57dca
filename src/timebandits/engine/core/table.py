"""The rules of a turn, as a state machine over what everyone can see.

Who is asked what depends on public facts alone, so a Table holds no hand and no deck. It says
which cards may be played and how many were drawn; its owner moves the hidden cards.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.abilities import NO_KIND
from timebandits.engine.core.acts import (
    act,
    act_all,
    are_waiting,
    ask_for_effects,
    useful_events,
    useful_once,
)
from timebandits.engine.core.packed import PASS, ROB_SEAT, USE, Pile
from timebandits.engine.core.packed_player import NOWHERE
from timebandits.engine.core.position import (
    ASK_DEFEND,
    ASK_DESTINATION,
    ASK_DISCARD,
    ASK_FORFEIT,
    ASK_PAY,
    ASK_RECRUIT,
    ASK_SALVAGE,
    ASK_SHED,
    ASK_STEAL,
    ASK_THREATEN,
    ASK_TRAVEL,
    GAME_OVER,
    NO_DANGER,
    Position,
)
from timebandits.engine.rules.effects import COUNTS_AS, DRAW, RECRUITS, STEALS
from timebandits.engine.rules.roles import DELAY, EVENT, FOE, GOD, TRAVEL

_FACE_DANGER: Final = 13  # a step that asks nothing, between a threat and its answer


@final
@mypyc_attr(acyclic=True)
class Table(Position):
    def start(self, heights: vec[i64]) -> None:
        """Deal and begin the first turn. `heights` ranks each seat, 0 for the shortest."""
        numbers = self.numbers
        self.deck_size = numbers.deck_size
        self.hidden.load(numbers.deck)
        self.discards.clear()
        self.turns_played = self.turns_skipped = self.ability_draw = self.rival_draw = 0
        self.extra_limit = self.set_off = 0
        for seat in range(numbers.players):
            if heights[seat] == 0:
                self.first = seat
        seat = self.first
        for place in range(numbers.players):
            player, dealt = self.seats[seat], numbers.hand_sizes[place]
            able = ~self.abilities.needy
            player.sit(place, heights[seat], dealt, numbers.hand_limits[place], able)
            self.deck_size -= dealt
            if numbers.has_crews:
                for role in numbers.crews[place]:
                    self.lay(player, role)
            seat = self.left_of(seat)
        self._begin_turn(self.first)

    def copy(self) -> "Table":
        twin = Table(self.numbers)
        twin.load(self)
        return twin

    # What the seat that is asked may answer

    def playable(self, hand: i64) -> i64:
        """The roles that may be played, given those in the hand. `source` has their cards."""
        question = self.question
        if question > ASK_THREATEN:
            return self._playable_late(hand)
        if self.abilities.immune and question == ASK_THREATEN:
            return hand & self._dangers()
        if hand & self.layout.events and question == ASK_TRAVEL and not self.event_played:
            return hand & (self.numbers.asked_for[question] | useful_events(self))
        return hand & self.numbers.asked_for[question]

    def _playable_late(self, hand: i64) -> i64:
        question = self.question
        if question == ASK_DEFEND:
            return hand & self.numbers.answers[self.danger]
        if question == ASK_DISCARD:
            return hand if self.over_limit() else i64(0)
        if question == ASK_FORFEIT:
            return self.active.crew if self.active.crew else self.active.loot
        if question == ASK_SALVAGE:
            return self.discards.roles
        return hand if question in (ASK_PAY, ASK_SHED) else i64(0)

    def source(self, hand: Pile) -> Pile:
        """Where the cards that may be played lie."""
        if self.question == ASK_FORFEIT:
            return self.active.laid
        return self.discards if self.question == ASK_SALVAGE else hand

    def comes_from_hand(self, action: i64) -> bool:
        return action < PASS and self.question != ASK_FORFEIT and self.question != ASK_SALVAGE

    def usable(self) -> i64:
        """The cards in play whose ability may be paid for."""
        if self.question == ASK_THREATEN:
            return self._posing_dangers() if self.abilities.posing else i64(0)
        paid = self.active.working & self.abilities.paid
        return self._useful(paid) if paid else i64(0)

    def _useful(self, paid: i64) -> i64:
        abilities = self.abilities
        question = self.question
        if question == ASK_DESTINATION or (question > ASK_DEFEND and question != ASK_DISCARD):
            return 0
        useful = abilities.having[DRAW] if self.deck_size else i64(0)
        if paid & abilities.once_a_turn:
            paid &= ~(self.acted & abilities.once_a_turn)
            useful |= useful_once(self)
        useful &= ~abilities.having[COUNTS_AS]  # these wait until their kind could be played
        if question == ASK_TRAVEL:
            useful |= abilities.counting_as[TRAVEL]
        elif question == ASK_DEFEND:
            useful |= abilities.answering[self.danger]
        return paid & useful & abilities.affordable(self.active.hand_size)

    def may_pass(self) -> bool:
        question = self.question
        return question <= ASK_DEFEND or (question == ASK_DISCARD and not self.over_limit())

    def guards(self, danger: i64) -> i64:
        """The cards in play that could be paid to stop it, if it came now."""
        twin = self.copy()
        twin.question, twin.danger = ASK_DEFEND, danger
        return twin.usable() & self.abilities.stopping(danger)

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
                dangers &= ~self.layout.kinds[danger]
        return dangers

    def _posing_dangers(self) -> i64:
        posing: i64 = 0
        for danger in range(i64(FOE), GOD + 1):
            if not self.is_immune(danger):
                posing |= self.abilities.counting_as[danger]
        rival = self.seats[self.asked]
        return rival.working & posing & self.abilities.affordable(rival.hand_size)

    # What an answer does

    def play(self, action: i64) -> None:
        """Carry out a legal action, up to the next question."""
        self.rival_draw = self.ability_draw = self.luck_draw = self.turns_skipped = 0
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
            self._ask(self._after_journey())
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
            self.take_away(self.active, role)
            self.discard(role)
            self._go_unanswered()
            return
        if question == ASK_SALVAGE:
            self._salvage(role)
            return
        self.seats[self.asked].hand_size -= 1
        self.hidden.remove(role)
        if question < ASK_FORFEIT:
            self._use_as_its_kind(role)
            return
        self.discard(role)
        if question == ASK_DISCARD:
            self._last_phase()
            return
        self.owed -= 1
        if question == ASK_PAY:
            self._ask_payment()
        elif self.owed == 0 and not ask_for_effects(self, self.asked):
            self._ask(self.interrupted)

    def _use_as_its_kind(self, role: i64) -> None:
        question, kind = self.question, self.layout.kind(role)
        if ASK_DESTINATION <= question <= ASK_STEAL:
            self.lay(self.active, role)
        else:
            self.discard(role)
        able = self.layout.only(role) & self.seats[self.asked].able
        if able & self.abilities.on_played:
            act(self, self.asked, role, 1)
        then: i64 = ASK_DISCARD
        if question == ASK_THREATEN:
            then = self._threaten(kind, able)
        elif kind == TRAVEL:
            then = self._set_out()
        elif question == ASK_DESTINATION:
            self.arrived = self.arrived or self.danger == NO_DANGER
            then = self._after_journey()
        elif question == ASK_RECRUIT:
            then = self._after_recruiting()
        elif question == ASK_STEAL:
            then = self._after_stealing()
        elif kind == EVENT:
            self.event_played = True
            then = ASK_TRAVEL
        self._finish_acts(then)

    def _finish_acts(self, then: i64) -> None:
        """Ask what effects wait for, and then the given question."""
        if are_waiting(self):
            self.interrupted = then
            if ask_for_effects(self, self.actor):
                return
        self._ask(then)

    def _ask(self, question: i64) -> None:
        self.asked = self.actor = self.turn
        if question == ASK_DISCARD:
            self._last_phase()
        elif question == _FACE_DANGER:
            self._face_danger()
        else:
            self.question = question
            if question == ASK_THREATEN:
                self.asked = self.left_of(self.turn)

    # The phases. Those that return a number give the question that comes next.

    def _set_out(self) -> i64:
        if (location := self.active.location) != NOWHERE:
            self.take_away(self.active, location)
            self.discard(location)
        return ASK_DESTINATION

    def _after_journey(self) -> i64:
        return i64(ASK_RECRUIT) if self.danger == NO_DANGER else i64(ASK_DISCARD)

    def _after_recruiting(self) -> i64:
        self.recruited += 1
        if self.abilities.having[RECRUITS] and self.recruited < self.phases(RECRUITS):
            return ASK_RECRUIT
        return i64(ASK_STEAL) if self.arrived else i64(ASK_THREATEN)

    def _after_stealing(self) -> i64:
        self.active.stolen += 1
        self.stolen += 1
        act_all(self, self.abilities.on_steal)
        return i64(ASK_STEAL) if self.stolen < self.phases(STEALS) else i64(ASK_THREATEN)

    def _threaten(self, danger: i64, threat: i64) -> i64:
        self.danger = danger
        self.threat = threat
        self.threatener = self.asked
        return _FACE_DANGER

    def _face_danger(self) -> None:
        if self.active.working & self.abilities.on_threatened:
            act_all(self, self.abilities.on_threatened)
            self._finish_acts(ASK_DEFEND)
        else:
            self.question = ASK_DEFEND

    def _suffer(self) -> None:
        if self.danger == DELAY:
            self.trap(self.active, self.numbers.turns_missed)
        elif self.active.crew or self.active.loot:
            self.question = ASK_FORFEIT
            return
        self._go_unanswered()

    def _go_unanswered(self) -> None:
        if self.threat & self.abilities.on_unanswered:
            act(self, self.threatener, self.layout.first(self.threat), 1)
            self._finish_acts(ASK_DISCARD)
        else:
            self._last_phase()

    def _last_phase(self) -> None:
        self.danger = NO_DANGER
        self.question = ASK_DISCARD
        if not (self.over_limit() or self.usable()):
            self._begin_turn(self.left_of(self.turn))

    def _begin_turn(self, seat: i64) -> None:
        if self.extra_limit:
            self.extra_limit = 0
            self.count_limit(self.active)
        self.arrived = self.event_played = False
        self.recruited = self.stolen = self.acted = 0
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
        self.turn = self.asked = self.actor = seat
        self.active = player
        self.turns_played += 1
        self.luck_draw = self.draw(player, self.numbers.draw)
        self.question = ASK_TRAVEL
        if player.working & self.abilities.on_turn:
            last_turns_draw = self.ability_draw
            act_all(self, self.abilities.on_turn)
            self.luck_draw += self.ability_draw - last_turns_draw
            self.ability_draw = last_turns_draw
            self._finish_acts(ASK_TRAVEL)

    # Answers to the questions that abilities ask

    def _ask_payment(self) -> None:
        if self.owed > 0:
            self.question = ASK_PAY
            return
        stands_for = self.abilities.amount(self.paying_for, COUNTS_AS)
        if self.interrupted == ASK_THREATEN:
            self._ask(self._threaten(stands_for, 0))
            return
        act(self, self.turn, self.paying_for, 1)
        if stands_for == TRAVEL:
            self._finish_acts(self._set_out())
        elif stands_for != NO_KIND or self._payment_beats_danger():
            self._finish_acts(ASK_DISCARD)
        else:
            self._finish_acts(self.interrupted)

    def _payment_beats_danger(self) -> bool:
        immune = self.abilities.immune_to
        return self.danger != NO_DANGER and self.layout.has(immune[self.danger], self.paying_for)

    def _rob(self, seat: i64) -> None:
        role = self.prize(seat)
        self.take_away(self.seats[seat], role)
        self.lay(self.seats[self.actor], role)
        self.to_rob -= 1
        self._finish_acts(self.interrupted)

    def _salvage(self, role: i64) -> None:
        self.discards.remove(role)
        self.hidden.add(role)
        self.seats[self.actor].hand_size += 1
        self.to_salvage -= 1
        self._finish_acts(self.interrupted)
