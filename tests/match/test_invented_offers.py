"""Offers, checkpoints and undo where invented cards bring in other seats."""

import shutil

import pytest

from benchmarks import coach as measured
from tests.engine.scene import FOE, HEIST, Scene, crewed
from tests.engine.test_effects import JEWELS, among_the_rich, pansy, recruiting
from timebandits import Rules
from timebandits.engine import PRESETS
from timebandits.match.offers import named, offers
from timebandits.match.progress import at_checkpoint, undoable
from timebandits.text.words import Voice

LEGENDS = PRESETS["legends"]


def labels(scene):
    return [offer.label for offer in offers(scene.view)]


def test_a_robbery_names_the_rival_and_the_prize():
    view = among_the_rich({"rob": 1}).play("use Pansy").view
    voice = Voice(["Ada", "Bo", "Cy", "Di"], 0)
    assert [named(offer, view, voice) for offer in offers(view)] == [
        "Rob Bo: take Jewels",
        "Rob Cy: take Gold Bullion",
    ]
    assert offers(view)[0].label == "Rob the player on your left: take Jewels"


def test_a_heist_takes_the_best_treasure():
    scene = Scene(f"{HEIST}, Jewels", rules=Rules(add=[JEWELS]))
    assert labels(scene)[0] == "Heist: steal Jewels from The Titanic"


def test_two_copies_are_one_offer():
    scene = Scene("Og, Og", rules=Rules(change=[{"card": "Og", "copies": 2}]))
    assert labels(scene) == ["Recruit Og", "End turn"]


def test_paying_for_more_of_a_phase_is_not_folded_away():
    recruiter = pansy({"pay": 1, "recruits": 2}, "Og, Wally")
    assert "Use Pansy: pay 1 to recruit up to 2 Characters this turn" in labels(recruiter)


def moves_by_label(scene):
    return {offer.label: ", ".join(map(str, offer.moves)) for offer in offers(scene.view)}


def test_a_heist_with_two_treasures_pays_for_the_second_steal_first():
    scene = crewed("Clytemnestra", f"{HEIST}, Golden Hand", rules=LEGENDS)
    label, moves = next(iter(moves_by_label(scene).items()))
    assert label == "Heist: go to The Titanic, and use Clytemnestra to steal more"
    scene.play(moves).pay().play("Golden Hand, Fine Wine")
    assert scene.player(0).points == 3


def test_a_steal_says_so_if_it_gives_up_the_second():
    scene = crewed("Clytemnestra", f"{HEIST}, Golden Hand", rules=LEGENDS)
    *steals, use, _ = offers(scene.play("Time Holes, The Titanic").view)
    assert [steal.label for steal in steals] == [
        f"Steal {name} without Clytemnestra's extra steal" for name in ("Fine Wine", "Golden Hand")
    ]
    assert {steal.rather for steal in steals} == {use.moves}
    alone = crewed("Clytemnestra", HEIST, rules=LEGENDS)
    assert labels(alone)[0] == "Heist: steal Fine Wine from The Titanic"
    assert labels(alone.play("Time Holes, The Titanic"))[0] == "Steal Fine Wine"


@pytest.mark.slow
def test_the_page_has_a_tap_for_every_legal_action():
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    found = measured.reach(300)
    assert found["reached"] == found["legal actions"] > 20_000


def test_a_robbery_can_be_taken_back_but_not_once_a_rival_has_shed_a_card():
    assert undoable(among_the_rich({"rob": 1}).play("use Pansy, rob seat 1").game.history, 0) == 2
    game = recruiting({"when": "recruited", "rivals_discard": 1}).play("pass, Pansy").game
    assert at_checkpoint(game) and game.to_move == 1
    game.play(game.legal_moves()[0])
    assert undoable(game.history, 0) == 0


def test_each_rival_who_may_threaten_is_a_checkpoint():
    scene = Scene("", "", FOE, rules=Rules(threats="anyone")).play("pass, pass")
    assert [at_checkpoint(scene.play(move).game) for move in ("pass", FOE)] == [True, True]
