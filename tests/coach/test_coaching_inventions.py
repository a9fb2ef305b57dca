import math
import random

import pytest

from tests.engine.expansions import RAIDERS, random_expansion
from tests.engine.games import random_move
from tests.engine.scene import HEIST, Scene
from tests.engine.stored import FIXTURES
from tests.engine.test_effects import among_the_rich
from timebandits import Game, Rules
from timebandits.coach import hint, judgement, review, warnings
from timebandits.coach.choices import whole
from timebandits.coach.reasons.merits import reason
from timebandits.engine import PRESETS
from timebandits.match.offers import offers
from timebandits.text.words import Voice


def test_a_hint_says_whom_to_rob_and_of_what():
    advice = hint(among_the_rich({"rob": 1}).play("use Pansy").view)
    assert advice.offer.label.startswith("Rob the player")
    assert advice.reason.startswith("This takes ")


def test_holding_a_robber_back_is_explained_by_what_there_is_to_rob():
    view = Scene("Robin Hood", rules=PRESETS["legends"]).view
    recruit, end = (offer.moves for offer in offers(view))
    why = "Robin Hood robs only on joining, and no rival has a Treasure."
    assert reason(view, end, recruit) == reason(view, end) == why


def holding_an_event(ability, hand, **rules):
    event = {"name": "Twist", "kind": "Event", "ability": ability}
    return Scene(f"Twist, {hand}", rules=Rules(add=[event], **rules))


def reason_for(scene, name):
    offer = next(each for each in offers(scene.view) if str(each.card) == name)
    return reason(scene.view, offer.moves)


@pytest.mark.parametrize(
    ("ability", "hand", "why"),
    [
        ({"draw": 2}, "Time Holes, Fine Wine", "For a heist you still need a Location (11 of"),
        ({"steals": 2}, f"{HEIST}, Gold Bullion", "You hold 2 Treasures."),
        ({"recruits": 2}, "Og, Wally", "You hold 2 Characters."),
        ({"rivals_discard": 1}, "Og", "The other hands hold 4 cards in all."),
        ({"immune_to": "Delay"}, "Og", "No card in your hand stops a Delay (7 of"),
    ],
)
def test_the_reason_for_an_event_says_what_it_has_to_work_on(ability, hand, why):
    assert reason_for(holding_an_event(ability, hand), "Twist").startswith(why)


def test_the_reason_for_a_salvage_says_what_the_hand_lacks():
    scene = holding_an_event({"salvage": 1}, "Wit, Time Holes, Stone Maze, Og, Wally", hand_limit=3)
    scene.until(0, "discard").play("Wit, Time Holes, Stone Maze").next_turn(0)
    assert reason_for(scene, "Twist").startswith("The discards hold Time Holes, and for a heist")
    scene.play("Twist")
    assert reason_for(scene, "Wit").startswith("No card in your hand stops")
    assert reason_for(scene, "Stone Maze").startswith("A Delay is stopped by 5 of")


def test_a_review_calls_a_robbed_rival_by_name():
    view = among_the_rich({"rob": 1}).play("use Pansy").view
    voice = Voice(["Ada", "Bo", "Cy", "Di"], 0)
    assert whole(offers(view)[0]).label(view, voice) == "Rob Bo: take Jewels"


def test_a_hint_can_discard_two_copies_of_a_card():
    rules = Rules(hand_limit=0, change=[{"card": "Tank", "copies": 6}])
    scene = Scene(", ".join(["Tank"] * 6), rules=rules).play("pass, pass, pass")
    assert hint(scene.view).offer.label == "Discard Tank"


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [RAIDERS, PRESETS["legends"], *map(random_expansion, range(3))], ids=lambda it: it.name
)
def test_the_coach_follows_a_whole_game(rules):
    game, rng, asked = Game(3, 2, rules=rules), random.Random(2), set()
    while not game.is_over:
        view = game.view(game.to_move)
        if len(offers(view)) > 1 and (view.question not in asked or rng.random() < 0.1):
            asked.add(view.question)
            assert hint(view).offer in offers(view)
            assert all(warnings(view).values())
        game.play(random_move(game, rng))
    verdict = review(game, 0)
    assert len(verdict.chances) == len(game.moves) + 1
    assert verdict.slips or review(game, 1).slips, "two who play at random make some mistake"


def test_where_the_instinct_is_torn_the_search_picks_a_sure_last_heist_over_a_gamble(monkeypatch):
    monkeypatch.setattr(judgement, "_TOSS_UP", math.inf)  # whatever the weights make of it
    game = Game.from_record((FIXTURES / "last-heist.json").read_bytes())
    assert judgement.Judgement(game.view(0)).best.offers[0].purpose == "heist"
