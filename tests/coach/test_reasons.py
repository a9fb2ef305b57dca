"""The coach's words are true of the position and the rules, even for an odd move."""

import random
import re

import pytest

from tests.engine.scene import DELAY, DREAMER, FOE, HEIST, STEAL_WINE, Scene, crewed, split
from tests.engine.test_effects import among_the_rich, pansy, recruiting
from timebandits import Game, Kind, Rules
from timebandits.coach.reasons.facts import THEY
from timebandits.coach.reasons.merits import reason, warning
from timebandits.coach.tips import tip
from timebandits.engine import CARDS, PRESETS
from timebandits.engine.moves import vocabulary_of
from timebandits.match.offers import offers
from timebandits.text.cards import HEIST_KINDS
from timebandits.text.looking_back import situation
from timebandits.text.prompts import prompt
from timebandits.text.words import Voice

OTHER_GODS = ["Manifestation", "The Creator", "Enormous Floating Head"]
HOARDERS = Rules(tie_breaks=["treasures in hand", "latest in turn order"])


def why(scene, label):
    return reason(scene.view, next(o.moves for o in offers(scene.view) if label in o.label))


def test_only_a_hand_with_no_treasure_is_told_that_it_cannot_steal():
    assert "cannot steal" in why(Scene("Time Holes, The Titanic").play("Time Holes"), "Legends")
    assert "cannot steal" not in why(Scene(HEIST).play("Time Holes"), "Legends")


def test_a_delay_is_credited_with_missed_turns_only_if_there_will_be_some():
    for turns, words in ((2, "misses 2 turns"), (0, "would cost the victim nothing")):
        scene = Scene("", DELAY, rules=Rules(turns_missed=turns)).until(1, "threaten")
        assert words in why(scene, DELAY)


def test_a_heist_waits_for_want_of_a_shield_only_if_there_is_none():
    assert "no crew to shield" in why(Scene(HEIST), "End turn")
    shielded = why(crewed("Og, Wally", HEIST), "End turn")
    assert "shield" not in shielded and "safe" not in shielded


def test_a_journey_that_is_being_paid_for_needs_no_travel():
    scene = crewed(DREAMER, "The Titanic").play(f"use {DREAMER}")
    assert "no heist without a Treasure." in why(scene, "The Titanic")


def test_no_parts_are_counted_for_a_heist_that_cannot_happen():
    no_locations = Rules(remove=[card.name for card in CARDS if card.kind is Kind.LOCATION])
    scene = Scene("Time Holes, Fine Wine", rules=no_locations)
    assert why(scene, "End turn").endswith("a Location, and every Location is gone.")
    last_turn = Scene("Time Holes").until_deck_holds(0)
    assert why(last_turn, "End turn").endswith("and the deck is empty.")


def test_a_crew_is_said_to_break_ties_only_where_it_does():
    for options, breaks in (({}, True), ({"rules": HOARDERS}, False)):
        scene = Scene("Og", **options).next_turn(0)
        assert ("breaks ties" in tip(scene.view).text) == breaks
        assert ("breaks ties" in why(scene, "Recruit Og")) == breaks


def test_a_tip_offers_an_answer_only_to_a_player_who_holds_one():
    for hand, holds in (("Wit", True), ("Fine Wine", False)):
        view = Scene(hand, DELAY).threaten(DELAY).view
        assert ("You may stop it" in tip(view).text) == holds


def test_a_tip_leaves_it_to_the_question_to_say_what_a_traveller_lacks():
    assert "still need" not in tip(Scene("Time Holes").next_turn(0).view).text
    assert "still need" in tip(Scene("Fine Wine").next_turn(0).view).text


def test_taking_a_blow_names_what_it_saves():
    scene = crewed("Og", HEIST, FOE).threaten(FOE)
    view = scene.view
    (escape,) = (offer.moves for offer in offers(view) if "Time Holes" in offer.label)
    assert reason(view, offers(view)[-1].moves, escape) == (
        "You lose a Character, from a crew of 1, "
        "but keep Time Holes, your only Travel for your heist."
    )


def test_a_reason_about_someone_else_never_says_you():
    for seed in range(6):
        game, chance = Game(2 + seed % 3, seed), random.Random(seed)
        while not game.is_over:
            view = game.view(game.to_move)
            for offer in offers(view):
                words = reason(view, offer.moves, chance.choice(offers(view)).moves, THEY)
                assert not re.search(r"\byour?\b", words, re.IGNORECASE)
            game.play(chance.choice(game.legal_moves()))


@pytest.mark.parametrize(
    "ability",
    [{"immune_to": "Foe", "hand_limit": 1}, {"when": "steal", "draw": 1}, {"rob": 1}],
    ids=str,
)
def test_nor_does_an_invented_ability(ability):
    view = recruiting(ability).view
    (recruit,) = (offer.moves for offer in offers(view) if "Pansy" in offer.label)
    assert not re.search(r"\byour?\b", reason(view, recruit, (), THEY), re.IGNORECASE)


def test_a_hand_over_its_limit_is_never_told_that_no_card_has_to_go():
    scene = crewed("Fidgit").play("pass")
    assert len(scene.view.hand) > scene.player(0).hand_limit
    assert why(scene, "End turn") == "You hold no Characters, and Fidgit costs 2 cards."


def test_a_score_in_points_is_not_called_treasures():
    assert "You trail by 4 points to 0." in why(among_the_rich({"rob": 1}), "Use Pansy")


def test_a_crew_is_no_shield_against_a_robber():
    scene = Scene(f"Og, {HEIST}", "Pansy", rules=recruiting({"rob": 1}).view.rules)
    scene.play("pass, Og").next_turn(1).play("pass, Pansy").next_turn(0)
    assert "which no crew prevents" in why(scene, "Heist")
    assert "Pansy can rob a pile, but not a hand" in why(scene, "End turn")


def test_a_threat_names_the_character_who_would_stop_it():
    scene = crewed("Strutter", "", DELAY).until(1, "threaten")
    for label in (DELAY, "Let them be"):
        assert "Strutter can stop a Delay for 2 cards" in why(scene, label)


def test_an_ability_is_not_credited_with_a_steal_that_cannot_happen():
    scene = pansy({"pay": 1, "draw": 1, "steals": 2}).until(0, "discard")
    assert why(scene, "Use Pansy") == "For 1 card, you can draw 1 with Pansy."


def test_a_spent_character_is_named_as_spent():
    scene = crewed("Og, Kevin", "", FOE).threaten(FOE).play("pass")
    assert "nothing more to give" in why(scene, "Kevin")
    assert "keeps Kevin" not in why(scene, "Og")


def test_a_last_round_owes_the_last_player_another_turn():
    for last_round, may_be_last in ((False, True), (True, False)):
        scene = Scene("", HEIST, rules=Rules(last_round=last_round, deal=5)).until_deck_holds(1)
        assert scene.asked == (1, "travel")
        assert ("your last turn" in why(scene, "Heist")) == may_be_last


def test_a_spare_danger_has_no_one_victim_where_anyone_may_threaten():
    scene = Scene("Supreme Being", players=3, rules=Rules(threats="anyone", remove=OTHER_GODS))
    scene.until(0, "discard")
    assert "nothing to take" in why(scene, "Supreme Being")
    scene = Scene("Supreme Being", "Og", players=3, rules=scene.view.rules).next_turn(1)
    assert "could take only a Character" in why(
        scene.play("pass, Og").until(0, "discard"), "Supreme"
    )


def test_an_answer_is_not_praised_for_saving_one_that_does_the_same():
    assert "keeps" not in why(crewed("Og", "Tank, Con Artist", FOE).threaten(FOE), "Tank")
    assert "keeps Wit" in why(crewed("Og", "Tank, Wit", FOE).threaten(FOE), "Tank")


def test_a_reason_says_which_of_two_discards_breaks_the_heist():
    view = Scene(f"{HEIST}, Tank").until(0, "discard").view
    moves = {offer.label: offer.moves for offer in offers(view)}
    words = reason(view, moves["Discard Tank"], moves["Discard Fine Wine"])
    assert words.startswith("Losing Fine Wine leaves your heist without its Treasure.")


def legends(*hands):
    return Scene(*hands, rules=PRESETS["legends"])


def test_a_robber_who_has_joined_already_is_no_threat():
    scene = legends("Robin Hood", HEIST).play("pass, Robin Hood").next_turn(1)
    assert "Robin Hood" not in why(scene, "Heist") + why(scene, "End turn")


def test_recruiting_a_robber_names_the_prize_and_stealing_without_him_says_why():
    scene = legends(HEIST, "Robin Hood").play(STEAL_WINE).next_turn(1)
    assert why(scene, "Recruit").startswith("Robin Hood robs a rival on joining")
    scene = legends(f"{HEIST}, Robin Hood")
    assert "on the way" not in why(scene, "Heist")
    scene.play("Time Holes, The Titanic")
    assert why(scene, "Steal").endswith("robs only on joining, and no rival has a Treasure.")


def test_stealing_the_cheaper_treasure_says_what_becomes_of_the_dearer():
    scene = legends(f"{HEIST}, Mask of Mycenae").play("Time Holes, The Titanic, pass")
    assert why(scene, "Fine Wine").startswith("This keeps Mask of Mycenae (3 points) in hand")
    assert why(scene, "Mask").startswith("Mask of Mycenae is worth 3 points.")


def test_a_warning_that_gives_the_reason_for_a_whole_discard_names_that_discard():
    scene = Scene(f"{HEIST}, Tank, Knights, Archers, Cowboys", rules=Rules(deal=5))
    view = scene.until(0, "discard").view
    words = warning(view, moves(scene, "Tank"), moves(scene, "Tank, Knights"))
    assert words.startswith("Better: “Discard Tank and Knights”.")


def test_a_slip_says_once_what_a_danger_cost():
    scene = Scene("Wit", DELAY).threaten(DELAY)
    words = reason(scene.view, moves(scene, "Wit"), moves(scene, "pass"))
    assert words.startswith(f"Wit stops {DELAY}. Otherwise you miss 2 turns.")


def test_a_hint_to_end_the_turn_says_why_a_character_stays_in_hand():
    assert "no danger can take a character" in why(Scene("Og"), "End turn").lower()
    assert "Character" not in why(Scene("Tank"), "End turn")


def test_a_second_stand_in_is_no_gain():
    scene = legends("Benson, Benson")
    assert "gain Benson" in why(scene, "Recruit")
    assert "gain" not in why(scene.play("pass, Benson").next_turn(1).next_turn(0), "Recruit")


def test_a_review_asks_about_stealing_when_there_was_nobody_to_recruit():
    view, voice = Scene(HEIST).play("Time Holes, The Titanic").view, Voice(["Ada", "Bo"])
    assert situation(view, voice) == prompt(view, voice) == "Steal a Treasure?"


def at_the_loot(hand):
    scene = crewed("Clytemnestra", f"Time Holes, The Titanic, {hand}", rules=PRESETS["legends"])
    return scene.play("Time Holes, The Titanic, pass")


def moves(scene, text):
    return [vocabulary_of(scene.view.rules).by_text[move] for move in split(text)]


@pytest.mark.parametrize("hand", ["Tank", "Fine Wine", "Fine Wine, Gold Bullion"])
def test_a_second_treasure_is_promised_only_to_a_player_who_holds_two(hand):
    scene = at_the_loot(hand)
    words = reason(scene.view, moves(scene, "use Clytemnestra"))
    assert ("steal a second Treasure" in words) == ("," in hand)


def test_a_player_with_no_treasure_is_not_asked_to_steal_one():
    view, voice = at_the_loot("Tank").view, Voice(["Ada", "Bo"])
    assert prompt(view, voice) == "You hold no Treasures. Use an ability?"
    assert situation(view, voice) == "Use an ability?"


def test_a_warning_says_what_a_steal_or_a_recruit_gives_up():
    scene = at_the_loot("Fine Wine, Gold Bullion")
    words = warning(scene.view, moves(scene, "Fine Wine"), moves(scene, "use Clytemnestra"))
    assert words == "Clytemnestra must be paid before this steal, so it gives up another Treasure."
    scene = Scene(f"{HEIST}, Kevin")
    words = warning(scene.view, moves(scene, "pass, Kevin"), offers(scene.view)[0].moves)
    assert words == "You hold a whole heist, and would end your turn without it."


def test_a_player_with_no_turn_to_come_is_promised_no_heist():
    # The rival's next draw of two cards will empty the deck.
    treasures = [card.name for card in CARDS if card.kind is Kind.TREASURE]
    rules, last = Rules(deal=[7, 4], remove=treasures[2:]), ", ".join(treasures[:2])
    scene = crewed("Fidgit", "Time Holes, The Titanic", last=last, rules=rules)
    scene.until_deck_holds(2).until(0, "discard")
    assert scene.view.deck_size == 2
    assert "heist" not in why(scene, "Use Fidgit")
    spare = next(card.name for card in scene.view.hand if card.kind not in HEIST_KINDS)
    assert "for a heist" not in reason(scene.view, moves(scene, spare), moves(scene, "Time Holes"))


def test_a_crew_is_said_to_guard_against_foes_and_gods_alone():
    scene = legends("Og").next_turn(0)
    for words in (tip(scene.view).text, why(scene, "Recruit Og")):
        assert "A Foe or God takes a Character before any Treasure" in words
        assert "guards" not in words and "shields" not in words
