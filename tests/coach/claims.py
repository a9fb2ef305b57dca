"""Every claim that a reason, a warning or a tip can make, and what must hold for it to be true.

In a claim, `[this]` may be left out, `<this|that>` is either, and `{name}` is one of `SLOTS`.
Its check is given the `Position`, which also has the slots' values by name.
"""

from collections import Counter
from functools import cached_property, lru_cache

from tests.coach.futures import (
    A_RECRUIT,
    A_THREAT,
    A_TURN,
    PARTS,
    Future,
    after,
    heist,
    play,
    quiet_action,
    turns_to_come,
)
from timebandits import Kind
from timebandits.engine import Effects, When, sample_game
from timebandits.engine.core.packed import PASS
from timebandits.engine.core.position import (
    ASK_DEFEND,
    ASK_DESTINATION,
    ASK_FORFEIT,
    ASK_ROB,
    ASK_SALVAGE,
    ASK_SHED,
    GAME_OVER,
)
from timebandits.engine.rules.kinds import ANSWERS, LAID
from timebandits.engine.rules.roles import KIND_NUMBERS

TRAVEL, LOCATION, TREASURE = PARTS
CHARACTER, FOE, GOD, DELAY = Kind.CHARACTER, Kind.FOE, Kind.GOD, Kind.DELAY
BLOWS = (FOE, GOD)


@lru_cache(maxsize=256)
def is_possible(view, moves, goal):
    return Future(view, moves, goal).is_possible


class Position:
    """`moves` are spoken for, and `faulted` against."""

    card = other = n = m = kinds = kinds2 = odds = None

    def __init__(self, game, moves=(), faulted=()):
        self.game, self.moves, self.faulted = game, tuple(moves), tuple(faulted)
        self.view = view = game.view(game.to_move)
        self.rules, self.effects, self.hand = view.rules, view.rules.effects, view.hand
        self.seat, self.me, self.victim = view.seat, view.player(view.seat), view.player(view.turn)
        self.rivals = [player for seat, player in enumerate(view.seats) if seat != view.seat]
        self.best = view.player(next(seat for seat in view.ranking if seat != view.seat))
        self.danger = view.danger and view.danger.kind
        self.held = Counter(card.kind for card in view.hand)
        self.over = len(view.hand) - self.me.hand_limit
        self.prize = max([0, *(self.robbery(it) for it in range(view.players) if it != view.seat)])
        self.played, self.dropped = (
            [move.card for move in run if move.card and not move.is_use] for run in (moves, faulted)
        )
        self.left = self.held - Counter(card.kind for card in self.played)

    @cached_property
    def hidden(self):
        """Counted from the deck and the other hands themselves."""
        game, kinds = self.game, {card.name: card.kind for card in self.rules.cards}
        hands = [game.hand(seat) for seat in range(game.players) if seat != self.seat]
        deck = game.deck[len(game.deck) - self.view.deck_size :]
        return Counter([*(kinds[name] for name in deck), *(c.kind for h in hands for c in h)])

    def robbery(self, seat):
        """The most that one Treasure is worth to a seat that can be robbed."""
        player = self.view.player(seat)
        crew = [None, *map(str, player.crew)]
        shields = [self.effects(card) for card in player.in_play]
        if any(each.immune_to == "rob" and each.needs in crew for each in shields):
            return 0
        return max((points_lost(player, card) for card in player.treasures), default=0)

    def worth(self, card):
        """What it would add to the pile or, at a forfeit, take from it."""
        if self.view.question == "forfeit":
            return points_lost(self.me, card)
        return self.me._replace(treasures=(*self.me.treasures, card)).points - self.me.points

    @property
    def kind(self):
        return self.kinds[0]

    @property
    def price(self):
        return self.effects(self.card).pay

    def unseen(self, kinds):
        return sum(self.hidden[kind] for kind in kinds)

    def odds_of(self, kinds):
        matching, total = self.unseen(kinds), self.hidden.total()
        exact = "no" if not matching else "every" if matching == total else (matching, total)
        return self.odds == exact

    def can(self, goal, moves=None):
        return is_possible(self.view, self.moves if moves is None else moves, goal)

    def steals(self, moves=None, **how):
        """In those moves, or after them."""
        moves = self.moves if moves is None else moves
        table = self.view.table.copy()
        for move in moves:
            if table.question == heist().question and move.card and not move.is_use:
                return how.get("now") is not False or self.can(heist(**how), moves)
            table.play(move.action)
        return self.can(heist(**how), moves)

    def turns(self, moves=None):
        return turns_to_come(self.view, self.moves if moves is None else moves)

    def threatened(self, danger):
        """The table as that danger meets the seat whose turn it is."""
        table = self.view.table.copy()
        table.question, table.danger, table.asked = ASK_DEFEND, KIND_NUMBERS[danger], table.turn
        return table

    def turns_added_by(self, danger):
        own = self.effects(danger)
        works = own.when == "unanswered" and own.needs in (None, *map(str, self.me.crew))
        return own.miss if works else 0

    def loss(self, danger=None):
        """What taking it would cost, leaving aside its own ability."""
        table = self.threatened(danger := danger or self.danger)
        victim = table.seats[table.turn]
        table.threat = victim.turns_to_miss = 0
        table.play(PASS)
        misses = victim.turns_to_miss or victim.turns_missed > self.view.table.active.turns_missed
        if misses and danger is DELAY:  # or else it is the doing of the next player's crew
            return self.rules.turns_missed
        if table.question != ASK_FORFEIT:
            return "nothing"
        first = table.layout.first(table.playable(0))
        return "character" if table.layout.has(table.layout.characters, first) else "treasure"

    @property
    def further(self):
        """The danger's own ability, if it would be set off."""
        effects = self.effects(self.view.danger)
        crew = [None, *map(str, self.view.player(self.view.threatener).crew)]
        return effects if effects.when is When.UNANSWERED and effects.needs in crew else Effects()

    @property
    def turns_at_stake(self):
        return self.further.miss + (self.loss() if isinstance(self.loss(), int) else 0)

    def is_harmless(self, danger):
        is_late = danger is DELAY and self.view.turn not in self.turns(())
        return is_late or self.loss(danger) == "nothing"

    def stops(self, card, danger):
        table = self.threatened(danger)
        role = self.rules.roles.of(card)
        if card.kind not in LAID:
            return card in self.hand and table.playable(table.layout.only(role)) != 0
        effects = self.effects(card)
        answers = effects.counts_as in ANSWERS[danger] or effects.immune_to is danger
        return answers and table.layout.has(table.usable(), role)

    def asks(self, question, moves=None):
        """Whether the moves and their payment lead straight to it, whatever is robbed or shed."""
        game = sample_game(self.view, seed=1)
        for move in self.moves if moves is None else moves:
            game.play(move)
        while (now := game.view(None).table.question) != question:
            if game.question not in ("pay", "rob", "shed", "salvage"):
                return False
            game.play(game.legal_moves()[0])
        return now == question

    def robbers(self):
        crews = (self.view.player(seat).in_play for seat in set(self.turns(())) - {self.seat})
        robbers = [card for crew in crews for card in crew if self.effects(card).rob]
        return [
            card for card in robbers if self.effects(card).when not in (When.RECRUITED, When.PLAYED)
        ]

    def victims(self):
        right = self.view.player((self.seat - 1) % self.view.players)
        return [right] if self.rules.threats == "left" else self.rivals

    def spare(self):
        """Cards beyond one of each part that a heist has still to play."""
        travelled = self.view.arrived and not self.view.danger
        parts = (TREASURE,) if travelled else PARTS
        hired = self.effects(self.card).counts_as is TRAVEL
        kept = [kind for kind in parts if self.held[kind] and not (hired and kind is TRAVEL)]
        return len(self.hand) - len(kept)


def points_lost(player, card):
    rest = Counter(player.treasures) - Counter([card])
    return player.points - player._replace(treasures=tuple(rest.elements())).points


def beaten(kind):
    return tuple(danger for danger in ANSWERS if kind in ANSWERS[danger])


def is_a_part(p):
    return p.left[p.card.kind] and p.steals(undrawn=(p.card.kind,)) and p.card in p.hand


def draws_due(p):
    table, cards = after(p.view, p.moves)[0], 0
    while True:
        cards += table.luck_draw * (
            table.turn == p.seat and table.turns_played > p.view.turns_played
        )
        if table.question == GAME_OVER:
            return cards
        play(table, quiet_action(table))


def does(p):
    """Each deed that paying is said to bring about."""
    used = p.view.rules.effects(p.card)
    more = p.view.steals_allowed - p.view.stolen + 1
    checks = {
        "draw": lambda: p.view.deck_size and used.draw,
        "keep": lambda: p.over - used.pay + used.draw > 0,
        "steal": lambda: p.can(heist(now=True, times=more, undrawn=PARTS)),
        "recruit": lambda: p.can(A_RECRUIT._replace(now=True, times=2)),
        "rob": lambda: p.asks(ASK_ROB),
        "make": lambda: p.asks(ASK_SHED),
    }
    deeds = p.deeds.replace(" and ", ", ").split(", ")
    return (p.n or 0) == used.pay and all(checks[deed.split()[0]]() for deed in deeds)


def has_whole_heist(p):
    return p.steals((), now=True, undrawn=PARTS)


def always(p):
    """A rule of the game, which the engine's own tests hold."""
    return True


SCORES = {
    "nobody has scored yet": lambda p: not any(each.points for each in p.view.seats),
    "you share the lead on {n} <treasure|point>[s]": lambda p: p.n == p.me.points == p.best.points,
    "you lead by {n} <treasure|point>[s] to {m}": lambda p: (
        p.me.points == p.n > p.m == p.best.points
    ),
    "you trail by {n} <treasure|point>[s] to {m}": lambda p: (
        p.best.points == p.n > p.m == p.me.points
    ),
    "{card} is worth {n} points": lambda p: p.worth(p.card) == p.n,
    "losing {card} changes your score by {n} point[s]": lambda p: p.n == -p.worth(p.card),
    "stealing {card} would cost you {n} point[s]": lambda p: (
        p.card in p.hand and p.worth(p.card) == -p.n
    ),
    "{card} is worth more than {other}": lambda p: (
        p.card in p.hand and p.worth(p.card) > p.worth(p.other)
    ),
    "this takes {card}, from a pile of {n} <treasure|point>[s]": lambda p: (
        p.card in p.view.player(p.moves[0].rival).treasures
        and points_lost(p.view.player(p.moves[0].rival), p.card) == p.robbery(p.moves[0].rival)
        and p.n == p.view.player(p.moves[0].rival).points
    ),
}

TIME = {
    "<this is the last turn of the game|the game ends with this turn>": lambda p: not p.turns(()),
    "this is your last turn": lambda p: not p.can(A_TURN, ()),
    "this is the victim's last turn": lambda p: p.view.turn not in p.turns(()),
    "you are not due another turn[ in which to need <{card}|cards>]": lambda p: (
        p.seat not in p.turns()
    ),
    "the deck is due to run out before your next turn": lambda p: p.seat not in p.turns(),
    "the deck is empty": lambda p: not p.view.deck_size,
    "you are due to draw {n} more card[s]": lambda p: p.n == draws_due(p),
    "every {kinds} is gone": lambda p: not p.held[p.kind] and not p.unseen(p.kinds),
    "no later turn is due in which you could play {card}": lambda p: not p.can(A_THREAT),
    "{card} can wait for a better moment": lambda p: p.card in p.hand and p.can(A_THREAT),
    "which ends the game sooner": lambda p: len(p.turns()) < len(p.turns(())),
}

HEISTS = {
    "only stolen treasures score": lambda p: p.steals(now=True, undrawn=PARTS),
    "this keeps {card} ({n} points) in hand, where nobody can take it": lambda p: (
        p.card in p.hand and p.worth(p.card) == p.n and p.card not in p.played
    ),
    "you have already travelled, and a later steal needs another journey": lambda p: (
        p.view.arrived or p.view.question == "destination"
    ),
    "the risk is that a rival's {card} robs it, which no crew prevents": lambda p: (
        p.card in p.robbers()
    ),
    "a foe or god would take a character from your crew of {n}, not a treasure": lambda p: (
        p.n == len(p.me.crew) and p.loss(FOE) == p.loss(GOD) == "character"
    ),
    "you can recruit a character on the way, to shield it from a foe or god": lambda p: p.can(
        A_RECRUIT._replace(now=True), p.moves[:1]
    ),
    "with no crew, the risk is losing it to a foe or god ({odds})": lambda p: (
        not p.me.crew and p.odds_of(BLOWS)
    ),
    "[with {n} card[s] in the deck, ]the heist can wait": lambda p: (
        p.n in (None, p.view.deck_size) and p.steals(now=False, undrawn=PARTS)
    ),
    "with {card} it could steal two treasures, if you draw another ({odds})": lambda p: (
        p.odds_of([TREASURE]) and p.can(heist(now=False, times=2))
    ),
    "a rival's {card} can rob a pile, but not a hand": lambda p: p.card in p.robbers(),
    "you have no crew to shield a stolen treasure from a foe or god ({odds}), and neither can take "
    "it from your hand": lambda p: not (p.me.crew or p.held[CHARACTER]) and p.odds_of(BLOWS),
    "it would spend your only travel, which escapes a foe or god": lambda p: (
        p.held[TRAVEL] == 1 and p.unseen(BLOWS)
    ),
    "for a heist you still need {kinds}[ ({odds})]": lambda p: (
        {*p.kinds} - {TRAVEL} == {kind for kind in PARTS[1:] if not p.held[kind]}
        and not any(p.held[kind] for kind in p.kinds)
        and (not p.odds or p.odds_of(p.kinds))
    ),
    "{card} asks {n} card[s] for a travel, and you have {m} to spare": lambda p: (
        p.card in p.me.in_play and (p.n, p.m) == (p.price, p.spare())
    ),
    "you may draw a travel instead ({odds})": lambda p: p.odds_of([TRAVEL]) and p.steals(now=False),
    "once there, {card} may draw a treasure to steal ({odds})": lambda p: (
        p.odds_of([TREASURE]) and p.steals(now=True)
    ),
    "{card} supplies the heist's travel <for {n} card[s]|at no cost>": lambda p: (
        (p.n or 0) == p.price and p.steals(now=True, undrawn=PARTS)
    ),
    "{odds} would add a missing part to a heist": lambda p: (
        any(p.odds_of([k for k in PARTS[at:] if not p.held[k]]) for at in (0, 2)) and p.steals()
    ),
    "you cannot steal <after an escape|without a treasure>": lambda p: (
        not p.steals((), now=True, undrawn=PARTS)
    ),
    "so the location is better kept": lambda p: p.steals(now=False, undrawn=(LOCATION,)),
    "you hold a whole heist[, with {card} for the travel], and would end your turn without it": (
        lambda p: has_whole_heist(p) and not p.steals(p.faulted, now=True)
    ),
    "you can still steal a treasure this turn": has_whole_heist,
    "there is nothing to steal in the time of legends, and you hold a location": has_whole_heist,
    "without {kinds} in hand, <this journey has nothing to steal|there is nothing to steal at "
    "{card}>": lambda p: not p.steals(p.faulted, now=True, undrawn=PARTS),
    "{card} costs {n} card[s] and you have {m} to spare, so paying must break up the heist": (
        lambda p: (
            (p.n, p.m) == (p.price, p.spare()) and not p.steals(p.faulted, now=True, undrawn=PARTS)
        )
    ),
    "{card} must be paid before this steal, so it gives up another treasure": lambda p: (
        p.can(heist(now=True, times=2, undrawn=PARTS), p.faulted[:-1])
        and not p.can(heist(now=True), p.faulted)
    ),
    "losing {cards} leaves your heist without its {kinds}": lambda p: (
        (p.steals(()) or p.can(A_TURN, ()))
        and Counter(c.kind for c in p.dropped)[p.kind] == p.held[p.kind]
    ),
}

CARDS_KEPT = {
    "{cards} can go": lambda p: not Counter(p.cards) - Counter(p.played),
    "this keeps <a whole|the rest of the> heist": lambda p: p.steals(undrawn=PARTS),
    "{card}, which is worth {n} points": lambda p: (
        p.worth(p.card) == p.n and (p.card in p.me.treasures or is_a_part(p))
    ),
    "{card}, one of your {n} {kinds}s: every heist needs one": lambda p: (
        p.n == p.held[p.card.kind] and is_a_part(p)
    ),
    "{card}, your only {kinds} for <a|your> heist": lambda p: p.held[p.kind] == 1 and is_a_part(p),
    "{card}, which counts in a tie while in hand": lambda p: (
        "treasures in hand" in p.rules.tie_breaks
    ),
    "you keep {n} treasure[s] in hand for a tie": lambda p: (
        p.n == p.left[TREASURE] and "treasures in hand" in p.rules.tie_breaks
    ),
    "{card}, a {kinds} that {odds} would stop": lambda p: (
        p.odds_of(ANSWERS[p.card.kind]) and p.can(A_THREAT)
    ),
    "{card}, who could still be recruited": lambda p: p.can(A_RECRUIT),
    "{card}, which stops {kinds} ({odds})": lambda p: (
        p.kinds == beaten(p.card.kind) and p.odds_of(p.kinds) and p.can(A_TURN)
    ),
    "you keep another character, and can seldom recruit two at once": lambda p: p.left[CHARACTER],
    "{card} is a spare: you keep another {kinds}": lambda p: p.left[p.card.kind],
    "{card} does nothing until recruited": lambda p: p.card.kind is CHARACTER,
    "{kinds} stops [only ]{kinds2}[ ({odds})]": lambda p: (
        all(beaten(kind) == p.kinds2 for kind in p.kinds) and (not p.odds or p.odds_of(p.kinds2))
    ),
    "{kinds} stops only {kinds2}, and every one has been seen": lambda p: not p.unseen(p.kinds2),
    "you have nothing yet for one to take": lambda p: not (p.me.crew or p.me.treasures),
    "the heist under way needs no {kinds} card": lambda p: (
        p.view.arrived or p.asks(ASK_DESTINATION)
    ),
    "there is no heist to save for": lambda p: not p.steals(undrawn=PARTS),
    "{card} can stand in for a travel": lambda p: p.steals(undrawn=(TRAVEL,)),
    "{card} makes no heist without {kinds}": lambda p: not any(p.held[kind] for kind in p.kinds),
    "{card} could be replaced by {odds}": lambda p: p.odds_of([p.card.kind]) and draws_due(p),
    "{card} is part of a heist, but a card has to go": lambda p: p.card.kind in PARTS,
    "a {kinds} is easy to stop: {odds} would do it": lambda p: p.odds_of(ANSWERS[p.kind]),
    "as things stand, {card} could take only a character": lambda p: (
        any(each.crew for each in p.victims())
        and all(each.crew or not each.treasures for each in p.victims())
    ),
    "as things stand, {card} would find nothing to take": lambda p: (
        not any(each.crew or each.treasures for each in p.victims())
    ),
    "you are [{n} card[s] ]over the hand limit": lambda p: p.over > 0 and p.n in (None, p.over),
    "<playing|paying> {card} saves a discard": lambda p: p.over > 0,
    "<playing|paying> {card} only makes room in the hand": lambda p: (
        not p.steals(now=True, undrawn=PARTS) or p.card.kind is CHARACTER
    ),
    "you are within your hand limit of {n}": lambda p: p.over <= 0 and p.n == p.me.hand_limit,
    "nothing in your hand can be played here": lambda p: len(p.view.legal_moves()) == 1,
    "you hold {n} {kinds}s": lambda p: p.n == p.held[p.kind],
}

DANGERS = {
    "{kinds} is stopped by {odds}": lambda p: p.odds_of(ANSWERS[p.kind]),
    "{odds} would stop {card}": lambda p: p.odds_of(ANSWERS[p.danger]) and p.asks(ASK_DEFEND),
    "[[otherwise ]you [will ]]miss {n} turn[s]": lambda p: (
        p.n == p.turns_at_stake and (p.further.does or not p.is_harmless(DELAY))
    ),
    "[[otherwise ]you [will ]]discard {n} card[s]": lambda p: p.n == p.further.discard,
    "[[otherwise ]you [will ]]let your rival {gains}": lambda p: (
        set(p.further.does) - {"discard", "miss"}
    ),
    "[[otherwise ]you [will ]]lose a {kinds}[, from a crew of {n}]": lambda p: (
        p.loss() == p.kind.lower() and p.n in (None, len(p.me.crew))
    ),
    "though {card} would stop it": lambda p: p.stops(p.card, p.danger),
    "{card} stops {other}[ <for {n} card[s]|at no cost>]": lambda p: (
        p.stops(p.card, p.danger) and p.n == (p.price or None)
    ),
    "no card in your hand stops {card}": lambda p: not any(p.held[k] for k in ANSWERS[p.danger]),
    "no card in your hand stops {kinds} ({odds})": lambda p: (
        p.odds_of(p.kinds) and not any(p.held[k] for danger in p.kinds for k in ANSWERS[danger])
    ),
    "{card} can take nothing[, so this wastes {other}]": lambda p: p.is_harmless(p.danger),
    "{card} would cost the victim nothing": lambda p: p.is_harmless(
        p.effects(p.card).counts_as or p.card.kind
    ),
    "{kinds} would cost the victim nothing": lambda p: all(map(p.is_harmless, p.kinds)),
    "there is no character or treasure to lose": lambda p: p.loss(FOE) == "nothing",
    "under these rules a delay does no harm": lambda p: p.loss(DELAY) == "nothing",
    "unless {card} is stopped, the victim misses {n} turn[s]": lambda p: (
        p.loss(DELAY) + p.turns_added_by(p.card) == p.n and not p.is_harmless(DELAY)
    ),
    "unless {card} is stopped, the victim loses a character, from a crew of {n}": lambda p: (
        p.loss(FOE) == "character" and p.n == len(p.victim.crew)
    ),
    "unless {card} is stopped, the victim loses a treasure, having no crew": lambda p: (
        p.loss(FOE) == "treasure"
    ),
    "a {kinds} would take only a character, from a crew of {n}": lambda p: (
        p.loss(p.kind) == "character" and p.n == len(p.victim.crew)
    ),
    "the victim's {card} can stop {kinds} <for {n} card[s]|at no cost>": lambda p: (
        p.stops(p.card, p.kind) and (p.n or 0) == p.price
    ),
    "the victim is known to hold {card}, which stops {kinds}": lambda p: (
        p.card in p.game.hand(p.view.turn) and p.card.kind in ANSWERS[p.kind]
    ),
    "the victim's hand is empty": lambda p: not p.game.hand(p.view.turn),
    "the victim holds {n} card[s]": lambda p: p.n == len(p.game.hand(p.view.turn)),
    "the victim has fewer than your {n} <treasure|point>[s]": lambda p: (
        p.victim.points < p.me.points == p.n
    ),
    "being over the hand limit, the victim has a card to lose anyway": lambda p: (
        len(p.game.hand(p.view.turn)) > p.victim.hand_limit
    ),
    "so this spends {card} for nothing": lambda p: not p.steals(p.faulted, now=True),
}

CREWS = {
    "you gain {ability}[ rather than {ability2}]": lambda p: p.ability in p.played,
    "this <keeps|gives up> {ability}": lambda p: p.ability in (*p.me.in_play, *p.hand),
    "{ability}": lambda p: p.ability in p.hand and p.ability.ability,
    "this plays {ability}": lambda p: p.ability in p.played and p.ability.ability,
    "this uses {ability}": lambda p: p.moves[-1].is_use and p.moves[-1].card == p.ability,
    "this can lead to {ability}": lambda p: p.ability in p.hand and p.asks(ASK_DESTINATION),
    "this takes back {ability}": lambda p: p.ability in p.played and p.ability in p.view.discards,
    "every heist needs {kinds}, and you hold {n}": lambda p: (
        p.kind is p.played[0].kind and p.kind in PARTS and p.n == p.held[p.kind]
    ),
    "the discards hold {card}": lambda p: (
        p.card in p.view.discards and not p.effects(p.card).salvage and p.asks(ASK_SALVAGE)
    ),
    "the best prize is worth {n} point[s]": lambda p: p.n == p.prize and p.asks(ASK_ROB),
    "the other hands hold {n} card[s] in all": lambda p: (
        p.n == sum(len(p.game.hand(seat)) for seat in range(p.game.players) if seat != p.seat)
    ),
    "{kinds} would stop {card}": lambda p: p.played[0].kind is p.kind in ANSWERS[p.danger],
    "{card} does nothing while it is in your hand": lambda p: p.card in p.hand,
    "this passes over {ability}": lambda p: p.ability in p.played and p.ability not in p.dropped,
    "{card} robs a rival on joining, and the best prize is worth {n} point[s]": lambda p: (
        p.n == p.prize and p.asks(ASK_ROB)
    ),
    "{card} robs only on joining, and <the best prize now is worth {n} point[s]|no rival has a "
    "treasure>": lambda p: (p.n or 0) == p.prize and p.can(A_RECRUIT._replace(now=False)),
    "<the larger|a> crew breaks ties[: your crew would be {n} to the best rival's {m}]": lambda p: (
        "characters" in p.rules.tie_breaks
        and (p.n, p.m) in ((None, None), (len(p.me.crew) + 1, len(p.best.crew)))
    ),
    "you hold a character, and recruiting one costs no other card": lambda p: p.can(
        A_RECRUIT._replace(now=True), ()
    ),
    "<for {n} card[s]|at no cost>, you can {deeds} with {card}": does,
    "<for {n} card[s]|at no cost>, {card} draws {m}": lambda p: (
        (p.n or 0, p.m) == (p.price, min(p.effects(p.card).draw, p.view.deck_size))
    ),
    "{card} counts as a {kinds} <for {n} card[s]|at no cost>": lambda p: (
        (p.n or 0) == p.price and p.asks(ASK_DEFEND)
    ),
    "{card} costs {n} card[s]": lambda p: p.n == p.price,
    "using {card} costs nothing": lambda p: p.price == 0,
    "using {card} takes <{n} of your {m} cards|your whole hand>[, and draws only one]": lambda p: (
        (p.n or len(p.hand), p.m or len(p.hand)) == (p.price, len(p.hand))
    ),
    "you hold <only one {kinds}|no {kinds}s>, so {card} would add nothing": lambda p: (
        p.held[p.kind] < 2
    ),
    "you have no character to lose, and your treasures count the same": lambda p: (
        not p.me.crew and len(set(map(p.worth, p.me.treasures))) == 1
    ),
    "{card} worked once, on joining, and has nothing more to give": lambda p: (
        p.effects(p.card).when is When.RECRUITED
    ),
    "{card} has no ability to lose": lambda p: not p.effects(p.card).parts(),
    "you have another {card}": lambda p: p.me.crew.count(p.card) > 1,
    "the rest of your crew has no other ability to save": lambda p: all(
        not p.effects(card).parts()
        or p.effects(card) == p.effects(p.played[0])
        or p.effects(card).when is When.RECRUITED
        for card in p.me.crew
    ),
}

TIPS = {
    "[travel + location + treasure = a heist, and ]you hold all three": has_whole_heist,
    "play it now, or keep it": lambda p: p.steals(now=False, undrawn=PARTS),
    "you may recruit a character": lambda p: p.can(A_RECRUIT._replace(now=True)),
    "you can pay {card} for the travel": has_whole_heist,
    "if you recruit first, you can still steal afterwards": lambda p: any(
        p.steals((move,), now=True) for move in p.view.legal_moves() if move.card in p.hand
    ),
    "you got away. the time of legends costs you no location": lambda p: p.view.danger,
    "you may play a danger on the player whose turn is ending": lambda p: p.asks(
        ASK_DEFEND, p.view.legal_moves()[:1]
    ),
    "with {kinds} in hand, you could threaten them now": lambda p: all(
        p.view.table.playable(p.view.table.layout.only(KIND_NUMBERS[kind])) for kind in p.kinds
    ),
    "with {kinds} in hand, you could stop it": lambda p: p.kinds == ANSWERS[p.danger],
    "you may stop it with {kinds}, or take it": lambda p: any(
        p.stops(card, p.danger) for card in (*p.hand, *p.me.in_play)
    ),
    "you may stop it with {kinds}, or take it and miss {n} turn[s]": lambda p: (
        any(p.stops(card, p.danger) for card in (*p.hand, *p.me.in_play))
        and p.n == p.turns_at_stake
    ),
    "lose nothing": lambda p: p.loss() == "nothing" and not p.further.does,
    "cards over your hand limit go at the end of your turn": lambda p: p.over > 0,
}

# These say nothing of the position. The engine's own tests hold each of them.
RULES = (
    "a foe or god takes a character before any treasure",
    "no danger can take <a character|the cards> in your hand",
    "no danger or robber can take a treasure in hand",
    "a delay takes neither a character nor a treasure",
    "recruiting costs no other card",
    "every character counts the same",
    "so a card must go anyway",
    "travel + location + treasure = a heist[, all played in one turn]",
    "steal the most treasures to win",
    "steal treasures: most points wins",
    "any cards from your hand will do as payment",
)

CLAIMS = SCORES | TIME | HEISTS | CARDS_KEPT | DANGERS | CREWS | TIPS | dict.fromkeys(RULES, always)
