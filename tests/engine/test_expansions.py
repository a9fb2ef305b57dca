"""What holds under any expansion."""

import random
from collections import Counter

import pytest

from tests.engine.expansions import random_expansion
from tests.engine.games import random_move, reshuffled
from tests.engine.test_invariants import check_the_table
from timebandits import Game, Kind, Question, sample_game
from timebandits.coach.reasons.merits import reason
from timebandits.coach.tips import tip
from timebandits.engine import Effects
from timebandits.engine.moves import vocabulary_of
from timebandits.engine.record import Participant, Record, read_record, write_record
from timebandits.engine.rules.pairings import MOMENTS, moment_of
from timebandits.match.offers import offers
from timebandits.text.cards import rules_text
from timebandits.text.flavour import flavour
from timebandits.text.looking_back import situation
from timebandits.text.prompts import heist_status, prompt, why_not
from timebandits.text.result import standing
from timebandits.text.rulebook import rulebook
from timebandits.text.story import new_turn, tell
from timebandits.text.words import Voice

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
A_BATCH = 200
BATCHES = [0, 1, *(pytest.param(batch, marks=pytest.mark.release) for batch in range(2, 10))]


def assert_words(text):
    assert text.strip() and "None" not in text and "  " not in text, text


def check_the_words(game, rng):
    view = game.view(game.to_move)
    voice = Voice(NAMES, view.seat)
    choices = offers(view)
    legal, own = set(view.legal_moves()), {*view.hand, *view.player(view.seat).in_play}
    refused = [move for move in vocabulary_of(game.rules).moves if move not in legal]
    held = [move for move in refused if move.card in own]
    one, other = rng.choice(choices), rng.choice(choices)
    said = [prompt(view, voice), situation(view, voice), heist_status(view), *(tip(view) or ())]
    said += [offer.label for offer in choices]
    said += [why_not(view, move) for move in (*held, *refused[-2:])]
    for text in (*said, reason(view, one.moves), reason(view, one.moves, other.moves)):
        assert_words(text)
    assert len({offer.label for offer in choices}) == len(choices)
    twin = game.copy()
    for move in one.moves:
        assert twin.to_move == view.seat
        twin.play(move)


def check_that_nothing_leaks(game, rng):
    """With the hidden cards swapped, the same seats were asked the same, and see the same."""
    seat = rng.randrange(game.players)
    view = game.view(seat)
    for twin in (reshuffled(game, seat, rng), sample_game(view, rng.getrandbits(32))):
        seen = twin.view(seat)
        assert seen == view
        assert (seen.history, seen.seats, seen.unseen) == (view.history, view.seats, view.unseen)
        assert (seen.legal_moves(), seen.ranking) == (view.legal_moves(), view.ranking)


def check_the_ending(game):
    view, voice = game.view(None), Voice(NAMES)
    points = [view.player(seat).points for seat in game.ranking]
    assert view.deck_size == 0 and points == sorted(points, reverse=True)
    record = Record(game, tuple(map(Participant, NAMES[: game.players])))
    again = read_record(write_record(record)).game
    assert (again.rules, again.deck, again.history) == (game.rules, game.deck, game.history)
    said = [standing(view, voice)]
    for event in game.history:
        if not event.move.is_pass:
            said.append(" ".join(tell(event, game.rules, voice)))
        if event.next_turn is not None:
            said += new_turn(event, game.rules, voice)
    for card in (*game.rules.add, *game.rules.change):
        said += [rules_text(card, game.rules), *filter(None, [flavour(card)])]
    said += [words for section in rulebook(game.rules) for words in section.paragraphs]
    for text in said:
        assert_words(text)


@pytest.mark.slow
@pytest.mark.parametrize("batch", BATCHES)
def test_games_end_conserve_cards_leak_nothing_are_recorded_and_have_words(batch):
    asked = Counter()
    for seed in range(batch * A_BATCH, (batch + 1) * A_BATCH):
        rng = random.Random(seed)
        game = Game(2 + seed % 5, seed, rules=random_expansion(seed))
        worded, looked_at = set(), rng.randrange(100)
        for moves in range(game.rules.longest_game):
            if game.is_over:
                break
            # Each question once a game, from a random point on.
            if moves >= looked_at and game.question not in worded:
                worded.add(game.question)
                check_the_words(game, rng)
            if moves == looked_at:
                check_the_table(game)
                check_that_nothing_leaks(game, rng)
            game.play(random_move(game, rng))
        assert game.is_over
        check_the_table(game)
        check_the_ending(game)
        asked.update(worded)
    assert asked.keys() == set(Question)


def test_the_random_expansions_use_every_part_of_the_vocabulary():
    expansions = [random_expansion(seed) for seed in range(A_BATCH)]
    cards = [(card, rules.effects(card)) for rules in expansions for card in rules.add]
    able = [(card.kind, effects) for card, effects in cards if card.ability]
    assert {part for _, effects in able for part in effects.parts()} == set(Effects._fields)
    assert {(kind, moment_of(effects)) for kind, effects in able} == {
        (kind, moment) for kind in Kind for moment in MOMENTS[kind]
    }
    assert any(effects.hand_limit < 0 for _, effects in able)
    assert any(effects.immune_to == "rob" for _, effects in able)
    assert {0, -1} < {card.value for card, _ in cards}
    assert any(isinstance(card.value, tuple) for card, _ in cards)
    assert any(rules.crew for rules in expansions)
    assert any(rules.paper_cards for rules in expansions)
