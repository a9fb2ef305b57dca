import re

from tests.terminal.driving import HEIST, IDLE, dealt, played_out, run, save
from timebandits import Game


def test_a_finished_game_is_replayed_with_every_hand(file):
    text = run("replay", save(file, played_out(dealt(HEIST))), typing=["q"]).text
    assert all(name in text for name in HEIST + IDLE)
    assert "Game over" not in text


def test_an_unfinished_game_shows_no_card_that_was_not_played(file):
    game = Game(2, seed=1)
    game = played_out(game).rewound(60)
    text = run("replay", save(file, game)).text
    played = {move.removeprefix("use ") for move in game.moves} - {"pass"}
    assert {name for name in game.deck if re.search(rf"\b{name}\b", text)} == played
    assert "hands stay hidden" in text


def test_a_replay_steps_forwards_and_back(file):
    save(file, played_out(dealt(HEIST)))
    output = run("replay", file, typing=["m", "", "", "b", "9", "999", "1", "end"]).output
    assert re.findall(r"Turn (\d+)/", output) == ["1", "1", "2", "3", "2", "9", "9", "1"]
    assert "Game over" in output


def test_with_no_input_the_latest_finished_game_is_printed_to_its_end(data):
    game = played_out(Game(2, seed=1))
    save(data / "games/done.json", game)
    save(data / "games/going.json", dealt(HEIST))
    turns = 1 + sum(event.next_turn is not None for event in game.history)
    for options in ((), ("--all",)):
        text = run("replay", *options).text
        assert (text.count("The table ·"), text.count("Game over")) == (turns, 1)
