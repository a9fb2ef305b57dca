"""All that lies face up, and what follows from it without a move being made."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from timebandits.engine.core.numbers import Numbers
from timebandits.engine.core.packed import Pile
from timebandits.engine.core.packed_player import NOWHERE, PackedPlayer
from timebandits.engine.rules.effects import HAND_LIMIT
from timebandits.engine.rules.roles import CHARACTER, TREASURE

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
ASK_SALVAGE: Final = 11
GAME_OVER: Final = 12

NO_DANGER: Final = -1
MOST_MISSED: Final = 30  # the turns that a player can owe at once


@mypyc_attr(acyclic=True)
class Position:
    def __init__(self, numbers: Numbers) -> None:
        """An empty table: `start` or `load` it."""
        layout = numbers.layout
        self.numbers: Final = numbers
        self.layout: Final = layout
        self.abilities: Final = numbers.abilities
        self.seats: Final = vec[PackedPlayer](
            [PackedPlayer(layout) for _ in range(numbers.players)]
        )
        self.active = self.seats[0]  # the seat whose turn it is
        self.first: i64 = 0
        self.turn: i64 = 0
        self.asked: i64 = 0  # the seat that must answer
        self.turns_played: i64 = 0
        self.question: i64 = GAME_OVER
        self.deck_size: i64 = 0
        self.hidden: Final = Pile(layout)  # the deck and every hand, together
        self.discards: Final = Pile(layout)  # only those that a card of this deck could salvage
        # This turn so far.
        self.event_played = False
        self.arrived = False  # played a Location in the Travel Phase
        self.recruited: i64 = 0
        self.stolen: i64 = 0
        self.danger: i64 = NO_DANGER  # a kind
        self.threat: i64 = 0  # the role of its card, as a set, if that has an ability at work
        self.threatener: i64 = 0
        self.paying_for: i64 = 0
        self.owed: i64 = 0  # cards still to pay or to shed
        self.interrupted: i64 = 0  # the question that waits for an ability to finish
        # What abilities have done in this turn, and have yet to do.
        self.acted: i64 = 0  # a set of roles
        self.extra_limit: i64 = 0
        self.actor: i64 = 0  # the seat whose abilities they are
        self.to_salvage: i64 = 0
        self.to_rob: i64 = 0
        self.to_shed: i64 = 0  # for each rival
        self.to_discard: i64 = 0  # for the seat that is `harmed`
        self.harmed: i64 = 0
        self.set_off: i64 = 0  # a set of roles, which grows until whoever reads it empties it
        # What the last move drew, in this order, and the turns that it skipped.
        self.rival_draw: i64 = 0  # for the threatener
        self.ability_draw: i64 = 0  # for the seat whose turn it was
        self.luck_draw: i64 = 0
        self.turns_skipped: i64 = 0

    def load(self, other: "Position") -> None:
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
        self.hidden.load(other.hidden)
        self.discards.load(other.discards)
        self.event_played = other.event_played
        self.arrived = other.arrived
        self.recruited = other.recruited
        self.stolen = other.stolen
        self.danger = other.danger
        self.threat = other.threat
        self.threatener = other.threatener
        self.paying_for = other.paying_for
        self.owed = other.owed
        self.interrupted = other.interrupted
        self.acted = other.acted
        self.extra_limit = other.extra_limit
        self.actor = other.actor
        self.to_salvage = other.to_salvage
        self.to_rob = other.to_rob
        self.to_shed = other.to_shed
        self.to_discard = other.to_discard
        self.harmed = other.harmed
        self.set_off = other.set_off
        self.rival_draw = other.rival_draw
        self.ability_draw = other.ability_draw
        self.luck_draw = other.luck_draw
        self.turns_skipped = other.turns_skipped

    # Facts

    def left_of(self, seat: i64) -> i64:
        return seat + 1 if seat + 1 < self.numbers.players else i64(0)

    def right_of(self, seat: i64) -> i64:
        return (seat if seat > 0 else self.numbers.players) - 1

    def over_limit(self) -> bool:
        return self.active.hand_size > self.active.hand_limit

    def at_work(self) -> i64:
        """The roles whose lasting effects hold for the seat whose turn it is."""
        return self.active.working & self.abilities.always | self.acted

    def is_immune(self, danger: i64) -> bool:
        return self.at_work() & self.abilities.immune_to[danger] != 0

    def phases(self, effect: i64) -> i64:
        """How many STEALS or RECRUITS this turn allows."""
        most: i64 = 1
        roles = self.at_work() & self.abilities.having[effect]
        while roles:
            most = max(most, self.abilities.amount(self.layout.first(roles), effect))
            roles = self.layout.rest(roles)
        return most

    def gain(self, seat: i64, role: i64) -> i64:
        """The points that one more such Treasure would add to a seat's pile."""
        held = self.seats[seat].laid.count(role)
        return self.numbers.worth(role, held + 1) - self.numbers.worth(role, held)

    def loss(self, seat: i64, role: i64) -> i64:
        """The points that would go with one of a seat's Treasures."""
        held = self.seats[seat].laid.count(role)
        return self.numbers.worth(role, held) - self.numbers.worth(role, held - 1)

    def may_rob(self, seat: i64) -> bool:
        return seat < self.numbers.players and seat != self.actor and self.can_be_robbed(seat)

    def seats_to_rob(self) -> list[int]:
        return [seat for seat in range(self.numbers.players) if self.may_rob(seat)]

    def can_be_robbed(self, seat: i64) -> bool:
        victim = self.seats[seat]
        return victim.loot != 0 and not victim.working & self.abilities.safe_from_robbery

    def prize(self, seat: i64) -> i64:
        """The role of the Treasure that robbing a seat takes: the one worth most to its owner."""
        loot = self.seats[seat].loot
        best = self.layout.first(loot)
        while loot := self.layout.rest(loot):
            if self.loss(seat, self.layout.first(loot)) >= self.loss(seat, best):
                best = self.layout.first(loot)
        return best

    # Moving cards

    def draw(self, player: PackedPlayer, wanted: i64) -> i64:
        drawn = min(wanted, self.deck_size)
        self.deck_size -= drawn
        player.hand_size += drawn
        return drawn

    def discard(self, role: i64) -> None:
        # Two cards that could take each other back would be played in every turn.
        if self.layout.has(self.numbers.salvageable, role):
            self.discards.add(role)

    def lay(self, player: PackedPlayer, role: i64) -> None:
        player.laid.add(role)
        self._count_laid(player, role, 1)

    def take_away(self, player: PackedPlayer, role: i64) -> None:
        player.laid.remove(role)
        self._count_laid(player, role, -1)

    def _count_laid(self, player: PackedPlayer, role: i64, cards: i64) -> None:
        kind, roles = self.layout.kind(role), player.laid.roles
        if kind == TREASURE:
            held = player.laid.count(role)
            player.points += self.numbers.worth(role, held) - self.numbers.worth(role, held - cards)
            player.treasures += cards
            player.loot = roles & self.layout.treasures
        elif kind == CHARACTER:
            player.characters += cards
            player.crew = roles & self.layout.characters
        else:
            player.location = role if cards > 0 else i64(NOWHERE)
        if self.layout.has(self.abilities.far_reaching, role):
            player.able = self.abilities.able(player.crew)
            self.count_limit(player)
        player.working = roles & player.able

    def count_limit(self, player: PackedPlayer) -> None:
        limit = self.numbers.hand_limits[player.place]
        if player is self.active:
            limit += self.extra_limit
        abilities = self.abilities
        roles = player.laid.roles & player.able & abilities.always & abilities.having[HAND_LIMIT]
        while roles:
            role = self.layout.first(roles)
            limit += player.laid.count(role) * abilities.amount(role, HAND_LIMIT)
            roles = self.layout.rest(roles)
        player.hand_limit = max(limit, i64(0))

    def trap(self, player: PackedPlayer, turns: i64) -> None:
        player.turns_to_miss = min(player.turns_to_miss + turns, i64(MOST_MISSED))
