"""What a table marks: the moments, the last turn, the deciding move, and what a button costs."""

import pytest

from tests.engine.expansions import EVIL
from tests.engine.scene import DELAY, FOE, HEIST, STEAL_WINE, Scene, crewed
from timebandits import Game, Rules, make_bot
from timebandits.coach.tips import tip
from timebandits.engine import PRESETS
from timebandits.match.offers import offers
from timebandits.protocol.scene import deciding_move
from timebandits.text.buttons import in_brief, powers
from timebandits.text.prompts import prompt
from timebandits.text.result import standing
from timebandits.text.rivals import remark
from timebandits.text.story import is_routine, moment, recap
from timebandits.text.words import Voice

VOICE = Voice(["Ada", "Bo"], you=0)
LEGENDS = PRESETS["legends"]
SECOND_HEIST = "Mad Scheme, Modern London, Gold Bullion"
STEAL_GOLD = "Mad Scheme, Modern London, pass, Gold Bullion"


def played_out(seed, rules=LEGENDS):
    game, bot = Game(4, seed=seed, rules=rules), make_bot("normal", seed=seed)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


@pytest.mark.parametrize(
    ("moves", "marked", "told"),
    [
        (STEAL_WINE, "heist", "You stole Fine Wine."),
        (f"pass, pass, {FOE}", "threat", ""),
        (f"pass, pass, {FOE}, Wit", "block", ""),
        (f"pass, pass, {DELAY}, pass", "trap", "You were trapped."),
        (f"pass, Og, {FOE}, pass, Og", "loss", "You lost Og."),
        (f"pass, pass, {FOE}, pass", None, ""),
        ("pass, Og", None, ""),
    ],
)
def test_a_moment_and_its_recap(moves, marked, told):
    game = Scene(f"{HEIST}, Og, Wit", f"{FOE}, {DELAY}").play(moves).game
    event = game.history[-1]
    assert (moment(event, game.rules), recap(event, game.rules, VOICE)) == (marked, told)
    assert not is_routine(event)


def test_discards_and_passes_are_routine():
    assert all(map(is_routine, Scene("Wit").play("pass, pass, pass, Wit").game.history))


def test_a_robbery_is_recapped_with_what_it_cost():
    event = next(event for event in played_out(0).history if event.taken and event.taken.value > 1)
    told = recap(event, LEGENDS, Voice("ABCD", you=event.move.rival))
    assert told == f"{'ABCD'[event.seat]} robbed you of {event.taken} ({event.taken.value} points)."


def test_taking_a_danger_names_what_would_be_lost():
    def label(scene):
        return offers(scene.view)[-1].label

    assert label(Scene("Og", FOE).play(f"pass, Og, {FOE}")) == "Take it: lose Og"
    assert label(Scene(HEIST, FOE).play(f"{STEAL_WINE}, {FOE}")) == "Take it: lose Fine Wine"
    two = Scene("Og, Wally", FOE).play("pass, Og").next_turn(0).play(f"pass, Wally, {FOE}")
    assert label(two) == "Take it: lose Og or Wally"


def test_a_button_gives_an_ability_or_the_points_that_differ():
    def briefs(rules):
        return {card.name: in_brief(Scene(rules=rules).view, card) for card in rules.cards}

    said = briefs(LEGENDS)
    assert said["Kevin"] == "draw 3 cards"
    assert said["Strutter"] == "pay 2 to count as a Solution"
    assert said["Fine Wine"] == "1 point"
    assert briefs(PRESETS["published"])["Fine Wine"] == ""
    assert briefs(EVIL)["Concentrated Evil"] == "3 points; hand limit \N{MINUS SIGN}1"


def test_a_card_that_is_given_up_does_not_seem_to_grant_its_ability():
    scene = Scene("Kevin, Wally", FOE).play("pass, Kevin").next_turn(0)
    scene.play(f"pass, Wally, {FOE}, pass")
    assert [in_brief(scene.view, card) for card in scene.player(0).crew] == [
        "ability already used",
        "ability: hand limit +1",
    ]


def test_nor_does_a_treasure_whose_ability_was_spent_as_it_was_stolen():
    rules = Rules(change=[{"card": "Fine Wine", "ability": {"when": "played", "draw": 1}}])
    scene = Scene(HEIST, FOE, rules=rules).play(f"{STEAL_WINE}, {FOE}, pass")
    assert in_brief(scene.view, scene.player(0).treasures[0]) == "ability already used"


def test_a_card_of_a_set_is_offered_for_what_it_adds_and_lost_for_what_it_takes_away():
    piece, journeys = "Piece of the Map", "Time Holes, Modern London, Mad Scheme, Ancient Egypt"
    scene = Scene(f"{piece}, {piece}, {journeys}", FOE, rules=EVIL)
    scene.play(f"Time Holes, Modern London, pass, {piece}").next_turn(0)
    assert in_brief(scene.view, scene.player(0).treasures[0]) == "2 points"
    scene.play(f"Mad Scheme, Ancient Egypt, pass, {piece}, {FOE}")
    assert offers(scene.view)[-1].label == f"Take it: lose {piece} (2 points)"


def test_a_seat_shows_what_its_location_and_treasures_are_doing():
    def shown(location):
        scene = Scene(f"Time Holes, {location}, Concentrated Evil", rules=EVIL)
        return powers(
            scene.play(f"Time Holes, {location}, pass, Concentrated Evil").player(0), EVIL
        )

    assert shown("Sherwood Forest") == ["hand limit \N{MINUS SIGN}1", "safe from robbers"]
    assert shown("The Titanic") == ["hand limit \N{MINUS SIGN}1"]  # which has drawn its card


def test_a_trap_that_an_ability_sets_is_a_moment_too():
    rules = Rules(add=[{"name": "Fog", "kind": "Event", "ability": {"rivals_miss": 1}}])
    event = Scene("Fog", rules=rules).play("Fog").game.history[-1]
    assert moment(event, rules) == "trap"
    assert recap(event, rules, VOICE) == "Fog trapped everyone but you."


def test_until_someone_steals_the_top_line_says_how_to_win_and_so_does_the_first_tip():
    assert standing(crewed("Og").view, VOICE) == "Steal the most Treasures to win."
    for hand in (HEIST, "Og", "Time Holes", ""):
        second = Scene("", hand).next_turn(1).view
        assert tip(second).text.startswith("Steal the most Treasures to win.")


def test_a_last_turn_is_announced_and_then_a_tie_break_shows():
    scene, asked = Scene(), []
    while scene.view.deck_size:
        scene.next_turn(1 - scene.view.turn)
        asked.append(prompt(scene.view, VOICE))
    assert set(asked[:-3]) == {"Your turn."}
    assert asked[-3:] == ["Your turn. It may be your last!"] * 2 + ["Your last turn!"]
    assert "by being shorter" in standing(scene.view, VOICE)


def test_the_deciding_move_is_the_last_that_the_winner_needed():
    def decider(scene):
        found = deciding_move(scene.finish().game)
        return found and found.history[-1].move.text

    def both_heists(rival):
        return Scene(f"{HEIST}, {SECOND_HEIST}", rival).play(STEAL_WINE)

    assert decider(both_heists("").next_turn(0).play(STEAL_GOLD)) == "Fine Wine"
    answer = "Time Travel, Ancient Egypt, pass, Works of Art"
    chased = both_heists(answer.replace("pass, ", "")).next_turn(0).play(STEAL_GOLD)
    assert decider(chased.next_turn(1).play(answer)) == "Gold Bullion"
    overtaken = Scene(FOE, HEIST).next_turn(1).play(f"{STEAL_WINE}, {FOE}, pass, Fine Wine")
    assert deciding_move(overtaken.finish().game).history[-1].question == "forfeit"
    assert decider(Scene("", "Og").next_turn(1).play("pass, Og")) == "Og"
    assert decider(Scene()) is None


def test_only_bots_remark_and_seldom():
    bots, said = [None, "Vega", "Rigel", "Lyra"], []
    for game in map(played_out, range(10)):
        said += filter(None, (remark(it, n, LEGENDS, bots) for n, it in enumerate(game.history)))
    assert {seat for seat, _ in said} == {1, 2, 3}
    assert 10 <= len(said) <= 60
