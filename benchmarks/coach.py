"""Whether the coach agrees with itself and with the facts, and what it costs.

    python -m benchmarks.coach [PART ...]

Game n has 2 to 6 players in turn, under each preset and two odd rule files in turn. One seat is
coached, and `normal` plays the others. `careless` and `reach` play under each preset, Raiders and
random expansions instead. `calibration` and `hints` give figures for the published rules, `legends`
and 40 random expansions apart. Times are CPU times. The tests run each part on a few games.
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

import timebandits
from tests.engine.expansions import RAIDERS, random_expansion
from timebandits import Game, Rules, make_bot
from timebandits.coach import chances, hint, review, warnings
from timebandits.coach.choices import taken
from timebandits.coach.judgement import judge
from timebandits.coach.verdicts import decisions, verdicts
from timebandits.engine import PRESETS
from timebandits.match.offers import Purpose, named, offers
from timebandits.protocol.hand import offer_infos
from timebandits.text.words import Voice, listed

SEED = 20_270_102
RULES = [
    *PRESETS.values(),
    Rules("cheap Fidgit", fidgit_price=1),
    Rules("hoarders", tie_breaks=["treasures in hand", "latest in turn order"]),
]
BLUNDER = 0.10
NORMAL = make_bot("normal")


def dealt(number):
    """A game, and the seat to coach. Every 30 games hold each pairing of rules and players."""
    players, rules = 2 + number // len(RULES) % 5, RULES[number % len(RULES)]
    return Game(players, SEED + number, rules=rules), number // 30 % players


def play_until(game, seat):
    """Up to that seat's next move. False once the game is over."""
    while not game.is_over and game.to_move != seat:
        game.play(NORMAL.choose(game.view(game.to_move)))
    return not game.is_over


def play(game, moves):
    for move in moves:
        game.play(move)


def timed(times, function, *args):
    started = time.process_time()
    result = function(*args)
    times.append(time.process_time() - started)
    return result


def spread(times):
    median, most = np.percentile(times, [50, 100]) * 1000
    return f"median {median:.0f} ms, most {most:.0f} ms, of {len(times):,}"


def following(games=90):
    """A player takes every hint."""
    found, hints, reviews = Counter(), [], []
    hint(Game(2, 0, height_order=[0, 1]).view(0))  # loads the networks
    for number in range(games):
        game, seat = dealt(number)
        while play_until(game, seat):
            view = game.view(seat)
            on_offer = offers(view)
            offer = timed(hints, hint, view).offer if len(on_offer) > 1 else on_offer[0]
            warned = warnings(view)
            found["warnings"] += len(warned)
            found["hints with a warning"] += on_offer.index(offer) in warned
            play(game, offer.moves)
        verdict = timed(reviews, review, game, seat)
        found["slips"] += len(verdict.slips)
        found["games with a best decision"] += verdict.best is not None
    return {**found, "hint": spread(hints), "review": spread(reviews)}


def on_screen(then, label, moves):
    """Whether the label is that of an offer, or of one for each card let go, with these moves."""
    then, moves, labels = then.copy(), list(moves), []
    question, view = then.question, then.view(then.to_move)
    name = partial(named, view=view, voice=Voice([f"seat {n}" for n in range(then.players)]))
    while not labels or listed(labels) != label:
        if labels and not (then.question is question and question in ("discard", "pay")):
            return False
        fitting = [
            offer
            for offer in offers(then.view(then.to_move))
            if list(offer.moves) == moves[: len(offer.moves)]
            and (offer.purpose is Purpose.CARD if labels else label.startswith(name(offer)))
        ]
        if not fitting:
            return False
        labels.append(fitting[0].card if labels else name(fitting[0]))
        play(then, fitting[0].moves)
        del moves[: len(fitting[0].moves)]
    return True


def slips(games=90):
    """A player takes one offer in five at random, and otherwise plays as `easy`."""
    found, reviews = Counter(), []
    for number in range(games):
        (game, seat), chance = dealt(number), random.Random(number)
        easy, voice = make_bot("easy", number), Voice([f"seat {n}" for n in range(6)], seat)
        while play_until(game, seat):
            view = game.view(seat)
            careless = chance.random() < 0.2
            play(game, chance.choice(offers(view)).moves if careless else [easy.choose(view)])
        for slip in timed(reviews, review, game, seat).slips:
            then, moves = game.rewound(slip.index), [event.move for event in game.history]
            view = then.view(seat)
            judgement, begun = judge(view), taken(view, moves[slip.index :])
            played = next(each for each in begun if each.label(view, voice) == slip.played)
            deals = judgement.loss(judgement.choice_of(played.offers[0])).deals
            edge = judgement.recount([played], 20 * deals)[played]
            found["slips"] += 1
            found["confirmed"] += edge.at_least > 0
            found["as on screen, and different"] += (
                on_screen(then, slip.played, moves[slip.index :])
                and on_screen(then, slip.better, slip.better_moves)
                and slip.played != slip.better
                and slip.better_move == slip.better_moves[0]
            )
            found["hinted on playing on"] += hint(view).offer == played.offers[0]
    return {**found, "review": spread(reviews)}


def blunder(view, chance):
    """A choice that a long estimate finds to cost BLUNDER or more, if there is one."""
    judgement = judge(view)
    for choice in chance.sample(judgement.choices, len(judgement.choices)):
        if choice != judgement.best:
            rough = judgement.recount([choice], 40)[choice]
            if rough.at_most > BLUNDER:
                long = judgement.recount([choice], 2000)[choice]
                if long.gain >= BLUNDER:
                    return choice
    return None


def blunders(games=90):
    """A player takes every hint but one, from a random point on."""
    found = Counter()
    for number in range(games):
        (game, seat), chance = dealt(number), random.Random(number)
        deck_left, planted = chance.randrange(game.view(None).deck_size), range(0)
        while play_until(game, seat):
            view = game.view(seat)
            if not planted and view.deck_size <= deck_left and (choice := blunder(view, chance)):
                planted = range(len(game.history), len(game.history) + len(choice.moves))
                play(game, choice.moves)
            else:
                play(game, hint(view).offer.moves)
        if planted:
            found["planted"] += 1
            found["found"] += any(slip.index in planted for slip in review(game, seat).slips)
    return dict(found)


def careless_taps(number):
    """The game, the seat and its tap, at each question. One tap in three is at random.

    Half of the games are under a random expansion. The other taps follow `normal`.
    """
    named_rules, chance = [*PRESETS.values(), RAIDERS], random.Random(number)
    rules = named_rules[number // 2 % 5] if number % 2 else random_expansion(number)
    game = Game(chance.choice(rules.player_counts), SEED + number, rules=rules)
    seat = chance.randrange(game.players)
    while play_until(game, seat):
        view = game.view(seat)
        on_offer = offers(view)
        if chance.random() > 1 / 3:
            on_offer = [offer for offer in on_offer if is_habit(game, offer)] or on_offer
        offer = chance.choice(on_offer)
        yield game, seat, offer
        play(game, offer.moves)


def is_habit(game, offer):
    game = game.copy()
    for move in offer.moves:
        if NORMAL.choose(game.view(game.to_move)).action != move.action:
            return False
        game.play(move)
    return True


def true_cost(view, offer):
    """Against whichever choice does best, on fresh deals. A small one is only told roughly."""
    judgement = judge(view)
    played = judgement.choice_of(offer)
    rough = judgement.recount([*{played: 0, **dict.fromkeys(judgement.choices)}], 60)
    rival = min(rough, key=lambda choice: rough[choice].gain)
    if rough[played].at_most - rough[rival].gain + 2 * rough[rival].noise < BLUNDER:
        return rough[played].gain - rough[rival].gain
    long = judgement.recount([*dict.fromkeys([played, rival])], 1500)
    return long[played].gain - min(0, long[rival].gain)


def careless(games=300, first=0):
    """Whether costly taps were warned of, and whether the review agrees with the warnings."""
    found, times = Counter(), []
    hint(Game(2, 0, height_order=[0, 1]).view(0))
    for number in range(first, first + games):
        warned_at = []
        for game, seat, offer in careless_taps(number):
            view = game.view(seat)
            if len(on_offer := offers(view)) == 1:
                continue
            warned = [on_offer[index] for index in timed(times, warnings, view)]
            found["taps"] += 1
            found["hints with a warning"] += hint(view).offer in warned
            if offer in warned:
                warned_at.append(view)
            if true_cost(view, offer) >= BLUNDER:
                found["costly taps"] += 1
                found["costly taps that asked first"] += offer in warned
        judged = zip(decisions(game, seat, ()), verdicts(game, seat, ()), strict=True)
        mistaken = {view for taps, verdict in judged if verdict.gain < 0 for view, _ in taps}
        found["warned taps"] += len(warned_at)
        found["warned taps that are mistakes in the review"] += len(mistaken & {*warned_at})
    return {**found, "weighing a question": spread(times)}


# The page's own choice of buttons, and of what a tap on each card in the hand brings up.
TAPS_IN_THE_PAGE = """
import { readFileSync } from "node:fs";
const { questions, script } = JSON.parse(readFileSync(0, "utf8"));
const address = `data:text/javascript,${encodeURIComponent(script)}`;
const { featured, numbered, offersOf } = await import(address);
const reached = questions.map(({ ask, hand }) => {
  const offers = numbered(ask);
  const held = hand.flatMap((name) => offersOf(offers, name));
  return [...featured(offers), ...held].map(({ index }) => index);
});
console.log(JSON.stringify(reached));
"""


def reach(games=300):
    """Whether the page has a tap for each legal action, also in the phases that End turn skips."""
    questions, positions = [], []
    for number in range(games):
        for game, seat, _ in careless_taps(number):
            view, voice = game.view(seat), Voice([f"seat {n}" for n in range(6)])
            on_offer = offers(view)
            questions.append(
                {
                    "ask": {"offers": msgspec.to_builtins(offer_infos(view, on_offer, voice))},
                    "hand": [card.name for card in view.hand],
                }
            )
            positions.append((on_offer, actions_before_the_turn_ends(game)))
    script = Path(timebandits.__file__).parent / "web/static/js/board/reach.js"
    given = json.dumps({"questions": questions, "script": script.read_text("utf-8")})
    node = ["node", "--input-type=module", "--eval", TAPS_IN_THE_PAGE]
    reached = json.loads(subprocess.check_output(node, input=given, text=True))
    found = Counter()
    for (on_offer, legal), indices in zip(positions, reached, strict=True):
        tapped = {move.action for index in indices for move in on_offer[index].moves}
        found["legal actions"] += len(legal)
        found["reached"] += len(legal & tapped)
    return {"questions": len(questions), **found}


def actions_before_the_turn_ends(game):
    """Those that are legal now, and after each pass in a player's own phases."""
    game, actions = game.copy(), {move.action for move in game.legal_moves()}
    while game.question in ("travel", "recruit", "steal"):
        actions |= {move.action for move in game.legal_moves()}
        game.play("pass")
    return actions


def possible_winners(game, most=2):
    """By trying every kind of move in a real game, with none of the coach's short cuts."""
    if game.is_over:
        return {game.winner}
    winners = set()
    for move in {move.action: move for move in game.legal_moves()}.values():
        after = game.copy()
        after.play(move)
        winners |= possible_winners(after)
        if len(winners) >= most:
            break
    return winners


def endings(games=300):
    found = Counter()
    for number in range(games):
        game, _ = dealt(number)
        decided = {}
        while not game.is_over:
            view = game.view(game.to_move)
            if view.deck_size == 0 and len(winners := possible_winners(game)) == 1:
                decided[len(game.history)] = winners.pop()
            game.play(NORMAL.choose(view))
        for point, winner in zip(chances(game, decided), decided.values(), strict=True):
            found["decided positions"] += 1
            found["shown as 100%"] += point[winner] == 1
    return dict(found)


def decks():
    return {
        "published": [PRESETS["published"]],
        "legends": [PRESETS["legends"]],
        "expansions": [random_expansion(seed) for seed in range(40)],
    }


def games_under(rule_sets, games):
    for number in range(games):
        rules = rule_sets[number % len(rule_sets)]
        yield Game(2 + (number + number // 40) % 5, SEED + number, rules=rules)


def hints(games=40):
    """The time that each takes, for a player who follows them."""
    found = {}
    hint(Game(2, 0, height_order=[0, 1]).view(0))
    for name, rule_sets in decks().items():
        times = []
        for game in games_under(rule_sets, games):
            while play_until(game, 0):
                on_offer = offers(view := game.view(0))
                offer = timed(times, hint, view).offer if len(on_offer) > 1 else on_offer[0]
                play(game, offer.moves)
        found[name] = spread(times)
    return found


def calibration(games=2000, every=10):
    return {
        f"{name}, from {band}0%: rated, won, ±": figures
        for name, rule_sets in decks().items()
        for band, figures in enumerate(bands(games_under(rule_sets, games), every))
    }


def bands(games, every):
    """Every tenth position of games between `normal` bots, in bands of ten points."""
    rated = []
    for number, game in enumerate(games):
        play_until(game, None)
        for point in chances(game, range(number % every, len(game.history), every)):
            rated += [(number, chance, seat == game.winner) for seat, chance in enumerate(point)]
    numbers, given, won = np.array(rated).T
    for band in range(10):
        near = np.minimum(given * 10, 9).astype(int) == band
        # Positions of one game are not independent, so the error is summed game by game.
        errors = np.bincount(numbers[near].astype(int), won[near] - won[near].mean())
        margin = 1.96 * np.linalg.norm(errors) / near.sum()
        figures = (given[near].mean(), won[near].mean(), margin)
        yield [round(100 * float(each), 1) for each in figures]


PARTS = {
    part.__name__: part
    for part in (following, slips, blunders, careless, reach, endings, calibration, hints)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        for figure, value in PARTS[name]().items():
            print(f"{name}: {figure}: {value}", flush=True)
