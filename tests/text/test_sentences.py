"""Every sentence that can come up is well formed. The stored ones are there to be read."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

from tests.engine.expansions import random_expansion, with_abilities
from tests.engine.games import positions, random_rules
from tests.engine.stored import assert_as_stored, stored_moves
from timebandits import CARDS, Game, Rules
from timebandits.coach.reasons.drawbacks import drawback
from timebandits.coach.reasons.facts import Facts
from timebandits.coach.reasons.merits import reason, warning
from timebandits.engine import PUBLISHED
from timebandits.engine.moves import vocabulary_of
from timebandits.engine.rules.ruleset import NUMBERS
from timebandits.match.offers import offers
from timebandits.text.cards import rules_text
from timebandits.text.prompts import heist_status, prompt, why_not
from timebandits.text.result import standing
from timebandits.text.rulebook import rulebook, turn_summary
from timebandits.text.story import new_turn, opening, tell
from timebandits.text.words import Voice

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
CLUMSY = re.compile(
    r"None|  |[<>{}_]| [.,:!?]"  # the program showing through
    r"|\b1 (card|turn|Treasure)s|\b([02-9]|no) (card|turn|Treasure)\b|\b0 (card|turn|Treasure)s"
    r"|\b[Aa] [AEIOaeio]|\b[Aa]n [^AEIOaeio]"
    r"|\bYou (is|\w+[^s ]s|mis|doe|reache)\b|\b(Ada|Bo|Cy|Di|Ed|Flo) (are|do|miss)\b"
    r"|\bYou \w+ you\b"
    r"|(?i:\b(pay|miss|misses|draws?|deal|for|costs|asks|most|discard) no (card|turn)s)"
    r"|\b(draw|worth|of the) 0\b|\b0 higher|, (twice|\d+ times) and|\bof the 1\b"
)


@cache  # most sentences come up many times
def assert_well_formed(sentence):
    assert sentence[0].isupper() and sentence[-1] in ".!?", sentence
    assert not CLUMSY.search(sentence), sentence


def told(game, voice):
    if not game.history:
        return [opening(game.view(None), voice)]
    event = game.history[-1]
    return [*tell(event, game.rules, voice), *new_turn(event, game.rules, voice)]


@pytest.mark.slow
@pytest.mark.parametrize("house_rules", [False, True])
@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("games", [4, pytest.param(12, marks=pytest.mark.release)])
def test_all_that_is_said_in_a_game_is_well_formed(players, house_rules, games):
    for game, rng in positions(players, house_rules, games):
        view = game.view(game.to_move)
        voice = Voice(NAMES, rng.choice([None, *range(players)]))
        said = [*told(game, voice), standing(view, voice), heist_status(view)]
        if not game.is_over:
            said.append(prompt(view, Voice(NAMES, view.seat)))
        on_offer = offers(view)
        for offer in on_offer:
            said += filter(None, [f"{offer.label}.", drawback(Facts(view), offer.moves)])
        # A reason looks ahead, which takes time: one of each kind of offer will do.
        for offer in {(it.purpose, it.card and it.card.kind): it for it in on_offer}.values():
            other = rng.choice(on_offer).moves
            said.append(reason(view, offer.moves, other))
        if not game.is_over:
            said.append(warning(view, other, offer.moves))
        vocabulary = vocabulary_of(game.rules)
        tried = [*vocabulary.uses.values(), *map(vocabulary.find, [*view.hand[:9], "pass"])]
        tried.append(rng.choice(vocabulary.cards))
        legal = set(view.legal_moves())
        said += [why_not(view, move) for move in tried if move not in legal]
        for sentence in said:
            assert_well_formed(sentence)


def test_every_card_played_is_named_in_the_story():
    for game, _ in positions(3, house_rules=True, games=5):
        for event in game.history[-1:]:
            if event.move.card:
                assert event.move.card.name in tell(event, game.rules, Voice(NAMES))[0]


@pytest.mark.parametrize("number", [0, 1, 2])
def test_card_text_is_well_formed_whatever_the_numbers(number):
    rules = replace(PUBLISHED, **dict.fromkeys(NUMBERS, number) | {"draw": 1})
    for card in CARDS:
        assert_well_formed(rules_text(card, rules))


def test_the_rules_of_expansions_and_odd_rule_files_are_well_formed():
    odd = [random_rules(random.Random(seed), players=2) for seed in range(40)]
    for rules in (*odd, *map(random_expansion, range(60))):
        said = [rules_text(card, rules) for card in set(rules.cards)]
        said += [line for _, line in turn_summary(rules, place=0)]
        for sentence in said:
            assert_well_formed(sentence)
        for section in rulebook(rules):
            assert not CLUMSY.search(" ".join(section.paragraphs)), section


def test_a_price_or_a_penalty_of_nothing_and_a_double_robbery_read_as_english():
    robber = {"pay": 1, "rob": 2, "rivals_discard": 1}
    rules = with_abilities(Robber=robber, strutter_price=0, turns_missed=0)
    said = {card.name: rules_text(card, rules) for card in rules.cards}
    assert said["Strutter"] == "Use as a Solution at no cost."
    assert said["Stone Maze"].startswith("Its victim loses nothing")
    assert "rob rivals of 2 Treasures and make each rival discard 1 card." in said["Robber"]


def test_the_cards_read_as_stored():
    unlike = {(card.kind, card.ability): card for card in CARDS}.values()
    house_rules = Rules(kevin_draws=1, fidgit_price=0, strutter_price=1, turns_missed=3)
    lines = [
        f"{card} ({card.kind}): {rules_text(card, rules)}"
        for rules in (PUBLISHED, house_rules)
        for card in unlike
    ]
    assert_as_stored("card-text.txt", dict.fromkeys(lines))


def test_a_game_reads_as_stored():
    game, voice, lines = Game(players=3, seed=9), Voice(NAMES, you=0), []
    for _ in stored_moves(game, seed=1):
        lines += told(game, voice)
        if game.to_move == voice.you:
            view = game.view(voice.you)
            labels = " | ".join(offer.label for offer in offers(view))
            lines.append(f"    {prompt(view, voice)} [{labels}]")
    assert_as_stored("story.txt", [*lines, *told(game, voice), standing(game.view(0), voice)])
