"""Abilities on every kind of card. Each test is a ruling in docs/inventing.md."""

import pytest

from tests.engine.expansions import EVIL
from tests.engine.scene import DELAY, FOE, HEIST, STEAL_WINE, Scene, names
from timebandits import Effects, Game, Kind, Rules, RulesError, sample_game
from timebandits.engine.moves import vocabulary_of
from timebandits.engine.rules.effects import EFFECTS
from timebandits.engine.rules.pairings import (
    ALWAYS,
    MOMENTS,
    PAY,
    checked_effects,
    choices_for,
    effects_for,
)
from timebandits.match.offers import offers
from timebandits.match.progress import undoable
from timebandits.text.cards import rules_text
from timebandits.text.prompts import penalty, prompt, why_not
from timebandits.text.rulebook import rulebook
from timebandits.text.story import new_turn, tell
from timebandits.text.words import Voice

VOICE = Voice(["Ada", "Bo", "Cy"])
MAP = "Piece of the Map"


def given(**abilities):
    """Rules in which each published card named, with _ for a space, has an ability."""
    options = {key: abilities.pop(key) for key in list(abilities) if key.islower()}
    change = [{"card": name.replace("_", " "), "ability": it} for name, it in abilities.items()]
    return Rules(change=change, **options)


def with_event(ability, **options):
    event = {"name": "Twist", "kind": "Event", "copies": 2, "ability": ability}
    return Rules(add=[event], **options)


def told(scene, back=1):
    event, rules = scene.game.history[-back], scene.game.rules
    return " ".join([*tell(event, rules, VOICE), *new_turn(event, rules, VOICE)])


def after_a_journey(hand, rules):
    """Seat 0's second turn, with Time Holes among the discards."""
    return Scene(f"Time Holes, {hand}", rules=rules).play("Time Holes, pass").next_turn(0)


# Events and salvage


def test_one_event_is_played_a_turn_at_travel_which_is_then_asked_again():
    scene = Scene("Twist, Twist, Time Holes", rules=with_event({"draw": 1})).play("Twist")
    assert scene.asked == (0, "travel") and scene.discards == ["Twist"]
    assert scene.legal == {"Time Holes", "pass"}
    assert "Twist" in scene.next_turn(0).legal


@pytest.mark.parametrize("ability", [{"salvage": 1}, {"rob": 1}, {"draw": 1, "needs": "Og"}])
def test_an_event_that_would_do_nothing_cannot_be_played(ability):
    scene = Scene("Twist", rules=with_event(ability))
    assert scene.legal == {"pass"}
    twist = vocabulary_of(scene.game.rules).by_text["Twist"]
    assert why_not(scene.view, twist).endswith(("nothing now.", "needs Og in your crew."))


def test_salvage_takes_any_discard_but_a_card_that_salvages():
    scene = after_a_journey("Second Thoughts", EVIL).play("Second Thoughts")
    assert scene.asked == (0, "salvage")
    assert scene.legal == set(scene.discards) - {"Second Thoughts"}
    assert prompt(scene.view, VOICE) == "Second Thoughts: take a card from the discards."
    scene.play("Time Holes")
    assert "Time Holes" in scene.legal and "Time Holes" not in scene.discards
    assert told(scene) == "Ada takes Time Holes from the discards, with Second Thoughts."


def test_a_salvaged_card_is_known_and_every_sampled_deal_has_it_in_that_hand():
    scene = after_a_journey("Second Thoughts", EVIL).play("Second Thoughts, Time Holes")
    rivals = scene.game.view(1)
    assert names(rivals.known(0)) == {"Time Holes"}
    assert all("Time Holes" in names(sample_game(rivals, seed).hand(0)) for seed in range(30))
    assert scene.play("Time Holes").game.view(1).known(0) == ()


# played


def test_a_card_that_is_played_as_its_kind_acts_before_the_next_question():
    scene = Scene("Time Holes, The Titanic", then="Fine Wine", rules=EVIL)
    scene.play("Time Holes, The Titanic")
    assert told(scene) == "Ada reaches The Titanic. Ada draws 1 card, thanks to The Titanic."
    assert scene.play("pass").legal == {"Fine Wine", "pass"}


def test_a_card_that_is_paid_or_discarded_does_nothing():
    rules = given(Tank={"draw": 3}, Wit={"draw": 3})
    scene = Scene("Fidgit, Tank, Wit", rules=rules).play("pass, Fidgit").next_turn(0)
    scene.play("use Fidgit, Tank")
    assert sum(event.drew for event in scene.play("Wit").game.history) == 1


def test_a_heist_in_one_tap_stops_at_a_card_that_draws_or_asks():
    rules = given(The_Titanic={"when": "played", "draw": 1}, Ancient_Egypt={"hand_limit": 1})
    view = Scene(f"{HEIST}, Ancient Egypt", rules=rules).view
    heists = {tuple(map(str, it.moves)) for it in offers(view) if it.purpose == "heist"}
    assert heists == {
        ("Time Holes", "The Titanic"),
        ("Time Holes", "Ancient Egypt", "pass", "Fine Wine"),
    }


def test_a_dangers_player_acts_first_and_cannot_undo_having_drawn():
    rules = given(Ogres={"when": "played", "draw": 1}, Og={"when": "threatened", "draw": 2})
    scene = Scene("Og", FOE, then="Luck, Wit, Ingenuity", rules=rules).play("pass, Og, Ogres")
    assert "Luck" in scene.hand(1) and {"Wit", "Ingenuity"} <= scene.hand(0)
    assert told(scene).endswith(
        "Bo draws 1 card, thanks to Ogres. Ada draws 2 cards, thanks to Og."
    )
    assert undoable(scene.game.history, 1) == 0


def test_a_dangers_player_robs_in_the_victims_turn():
    rules = given(Ogres={"when": "played", "rob": 1})
    scene = Scene(HEIST, FOE, rules=rules).play(f"{STEAL_WINE}, Ogres")
    assert (scene.asked, scene.legal) == ((1, "rob"), {"rob seat 0"})
    scene.play("rob seat 0")
    assert scene.asked == (0, "defend") and names(scene.player(1).treasures) == {"Fine Wine"}


# unanswered, discard and miss


def test_an_unanswered_danger_harms_its_victim_after_the_usual_loss():
    scene = Scene("Og", "Pure Evil", rules=EVIL).play("pass, Og, Pure Evil")
    assert penalty(scene.view) == "lose a Character and discard 2 cards"
    scene.play("pass, Og")
    assert (scene.asked, scene.view.owed) == ((0, "shed"), 2)
    assert prompt(scene.view, VOICE) == "Pure Evil makes you discard 2 cards."
    scene.play(str(scene.view.legal_moves()[0]))
    assert told(scene).endswith(", because of Pure Evil.")


def test_it_does_so_with_nothing_to_lose_but_not_if_it_is_answered():
    scene = Scene("Tank", "Pure Evil", rules=EVIL).threaten("Pure Evil")
    answered = scene.game.copy()
    answered.play("Tank")
    assert scene.play("pass").asked == (0, "shed") and answered.question != "shed"


def test_what_an_unanswered_danger_gains_goes_to_its_player():
    rules = given(Stone_Maze={"when": "unanswered", "draw": 2, "miss": 1})
    scene = Scene("", DELAY, rules=rules).threaten(DELAY).play("pass")
    assert (scene.player(0).turns_to_miss, scene.player(1).hand_size) == (3, 5)
    assert "Stone Maze makes Ada miss 1 more turn." in told(scene)


def test_discard_and_miss_otherwise_fall_on_the_cards_player():
    rules = given(Fine_Wine={"when": "played", "discard": 30, "miss": 1})
    scene = Scene(HEIST, rules=rules).play(STEAL_WINE)
    assert (scene.asked, scene.view.owed, scene.player(0).turns_to_miss) == ((0, "shed"), 3, 1)


def test_rivals_missed_turns_do_not_add_up():
    rules = given(Time_Holes={"rivals_miss": 2}, The_Titanic={"when": "played", "rivals_miss": 1})
    scene = Scene(HEIST, players=3, rules=rules).play("Time Holes, The Titanic")
    assert [player.turns_to_miss for player in scene.view.seats] == [0, 2, 2]


def test_effects_come_in_one_order():
    ability = {"discard": 1, "rivals_discard": 1, "rob": 1, "salvage": 1, "draw": 1}
    scene = Scene("Twist", "Time Holes, The Titanic, Fine Wine", rules=with_event(ability))
    scene.next_turn(1).play(STEAL_WINE).next_turn(0).play("Twist")
    assert scene.game.history[-1].drew == 1
    asked = []
    while scene.asked != (0, "travel"):
        asked.append(scene.asked)
        scene.game.play(scene.game.legal_moves()[0])
    assert asked == [(0, "salvage"), (0, "rob"), (1, "shed"), (0, "shed")]
    assert Effects(**ability).does == ["draw", "salvage", "rob", "rivals_discard", "discard"]


def test_only_a_character_is_suggested_for_one_who_is_needed():
    with pytest.raises(RulesError, match="no Character called 'Ogre'; choose from Kevin, Fidgit"):
        with_event({"draw": 1, "needs": "Ogre"})


# Locations and Treasures in play


def test_a_location_works_while_you_are_there():
    rules = given(Sherwood_Forest={"immune_to": "rob"}, Og={"pay": 0, "rob": 1})
    scene = Scene("Time Holes, Sherwood Forest, Fine Wine, Mad Scheme", "Og", rules=rules)
    scene.play("Time Holes, Sherwood Forest, pass, Fine Wine").next_turn(1).play("pass, Og")
    scene.next_turn(1)
    assert "use Og" not in scene.legal
    scene.next_turn(0).play("Mad Scheme, pass").next_turn(1)
    assert "use Og" in scene.legal


def test_a_location_or_a_treasure_can_be_paid():
    rules = given(The_Titanic={"pay": 1, "draw": 1}, Fine_Wine={"pay": 0, "counts_as": "Ally"})
    scene = Scene(HEIST, FOE, rules=rules).play(f"{STEAL_WINE}, Ogres")
    assert {"use The Titanic", "use Fine Wine"} <= scene.legal


def test_a_treasure_works_for_whoever_has_it_and_a_limit_stops_at_none():
    rules = given(Fine_Wine={"hand_limit": -9}, Og={"when": "recruited", "rob": 1})
    scene = Scene(HEIST, "Og", rules=rules).play(STEAL_WINE).next_turn(1)
    assert (scene.player(0).hand_limit, scene.player(0).hand_size) == (0, 0)
    scene.play("pass, Og, rob seat 0")
    assert [player.hand_limit for player in scene.view.seats] == [5, 0]


def pile_of(*treasures, rules):
    """Seat 0, having stolen these in one heist."""
    hand = ", ".join(["Time Holes", "Modern London", *treasures])
    return Scene(hand, "Kevin", rules=rules).play("Time Holes, Modern London, pass")


def test_a_set_is_worth_its_list_and_a_robber_takes_what_is_worth_most_to_its_owner():
    add = [{"name": MAP, "kind": "Treasure", "copies": 4, "value": [1, 3, 6, 10]}]
    add += [{"name": "Crown", "kind": "Treasure", "value": 2}]
    change = [{"card": "Modern London", "ability": {"steals": 4}}]
    scene = pile_of(MAP, MAP, MAP, "Crown", rules=Rules(add=add, change=change))
    seen = [
        (scene.play(card).player(0).points, str(scene.view.prize(0)))
        for card in (MAP, "Crown", MAP, MAP)
    ]
    assert seen == [(1, MAP), (3, "Crown"), (5, MAP), (8, MAP)]


def test_points_can_be_below_zero_and_then_lose_to_none():
    rules = Rules(change=[{"card": "Fine Wine", "value": -2}])
    scene = pile_of("Fine Wine", rules=rules).play("Fine Wine").finish()
    assert (scene.game.view(0).player(0).points, scene.game.ranking) == (-2, [1, 0])


# needs, crews and paper


def test_an_ability_that_needs_a_character_works_only_with_them_in_the_same_crew():
    scene = Scene("Kevin's Mother, Kevin", rules=EVIL).play("pass, Kevin's Mother").next_turn(0)
    assert scene.game.history[-1].luck == 2
    scene.play("pass, Kevin").next_turn(0)
    assert told(scene).endswith("3 cards for a new turn, 1 of them thanks to Kevin's Mother.")


def test_needs_tells_a_character_from_others_with_the_same_ability():
    rules = given(The_Titanic={"hand_limit": 3, "needs": "wally"})
    scene = Scene("Time Holes, The Titanic, Og, Wally", rules=rules)
    assert scene.play("Time Holes, The Titanic, Og").player(0).hand_limit == 6
    assert scene.next_turn(0).play("pass, Wally").player(0).hand_limit == 10


def test_a_starting_crew_is_out_of_the_deck_and_is_not_recruited():
    game = Game(2, 1, rules=Rules(crew=[["og", "Kevin"], [], ["Wally"]]), height_order=[1, 0])
    view = game.view(1)
    assert [names(player.crew) for player in view.seats] == [set(), {"Og", "Kevin"}]
    assert (len(view.hand), view.player(1).hand_limit, len(game.deck)) == (6, 6, 80)
    assert not {"Og", "Kevin", "Wally"} & names(view.unseen)


def test_a_card_with_paper_text_is_printed_but_never_dealt_and_the_rules_say_so():
    assert "Musical Chairs" in names(EVIL.printed) - set(Game(2, 1, rules=EVIL).deck)
    book = {section.title: section.paragraphs for section in rulebook(EVIL)}
    assert "left out of games on screen" in book["On paper only"][0]


def test_a_stand_in_for_a_danger_says_that_it_attacks():
    rules = given(Og={"pay": 2, "counts_as": "God"})
    said = "Pay 2 cards from your hand to threaten a rival with a God."
    assert rules_text(rules.change[0], rules) == said


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"kind": "Event"}, "needs an ability or paper_text"),
        ({"kind": "Event", "ability": {"miss": 1}}, "only harms its own player"),
        ({"kind": "Treasure", "ability": {"hand_limit": 0}}, "higher or lower the limit is"),
        ({"kind": "Foe", "ability": {"discard": 1}}, 'needs when = "unanswered" or "played"'),
        ({"kind": "Foe", "ability": {"when": "played", "steals": 2}}, "played in a rival's"),
        ({"kind": "Ally", "ability": {"pay": 1, "draw": 1}}, "give it discard = N as a cost"),
        ({"kind": "Talk", "ability": {"when": "unanswered", "draw": 1}}, "is not for a Talk"),
        ({"kind": "Location", "ability": {"pay": 1, "immune_to": "rob"}}, "neither when nor pay"),
        ({"kind": "Travel", "ability": {"draw": 1, "needs": "Kevn"}}, "did you mean 'Kevin'"),
        ({"kind": "Travel", "ability": {"draw": 1, "needs": "Tank"}}, "'Tank' is not a Character"),
        ({"kind": "Treasure", "value": [1, 3]}, "add copies = 2"),
        ({"kind": "Treasure", "value": [1, 3], "copies": 3}, "a number for each copy"),
    ],
    ids=str,
)
def test_a_card_that_makes_no_sense_is_refused_by_name_with_the_cause(card, cause):
    with pytest.raises(RulesError, match=f"'Odd'.*{cause}"):
        Rules(add=[{"name": "Odd"} | card])


@pytest.mark.parametrize(
    ("crew", "cause"),
    [
        (["Og", "Wally"], "a list for each place"),
        ([["Og"], ["Og"]], "'Og' 2 times; the deck has 1"),
        ([["Tank"]], "'Tank' is not a Character"),
    ],
)
def test_so_is_a_crew(crew, cause):
    with pytest.raises(RulesError, match=cause):
        Rules(crew=crew)


@pytest.mark.parametrize("kind", Kind)
def test_what_a_form_would_offer_is_just_what_is_accepted(kind):
    for moment in MOMENTS[kind]:
        when = {ALWAYS: {"when": "always"}, PAY: {"pay": 30}}.get(moment, {"when": moment})
        for effect in set(EFFECTS) - {"rob"}:
            gain = {"rob": 1} if effect in ("discard", "miss") and moment != ALWAYS else {}
            ability = when | gain | {effect: choices_for(moment, effect)[-1]}
            if effect in effects_for(kind, moment):
                assert effect in checked_effects(ability, kind).does
            else:
                with pytest.raises(RulesError):
                    checked_effects(ability, kind)
