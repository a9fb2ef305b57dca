"""A user's bot at a table: only if the host names it, and never at the cost of the game."""

import pytest

from tests.server.host import Host, play_out
from tests.terminal.driving import resume, run, saved
from timebandits import Game, make_bot
from timebandits.bots import own_process
from timebandits.engine.record import Participant
from timebandits.match.refusal import Refusal
from timebandits.server.workers import OwnBotWorkers

pytestmark = pytest.mark.slow
PASSER = "tests.bots.own_bots:Passer"
PLAYING = ["1"] * 30


def only_passed(game, seat):
    chosen = ("travel", "recruit", "threaten")
    moves = [e.move for e in game.history if e.seat == seat and e.question in chosen]
    assert moves
    return all(move.is_pass for move in moves)


@pytest.mark.parametrize(
    ("name", "deed"),
    [
        ("Absent", "cannot be loaded: it raised AttributeError"),
        ("Raises", "raised KeyError: 3 (own_bots.py, line"),
        ("Crashes", "ended the process that ran it"),
        ("Stalls", "did not answer in 0.1 seconds"),
        ("Cheats", "played the illegal move 'Excalibur'"),
    ],
)
def test_a_bad_bot_is_reported_once_and_normal_takes_over(monkeypatch, name, deed):
    monkeypatch.setattr(own_process, "MOVE_SECONDS", 0.1 if name == "Stalls" else 120)
    reports, game = [], Game(2, seed=1)
    bot = own_process.BotProcess(f"tests.bots.own_bots:{name}", reports.append)
    while not game.is_over:
        view = game.view(game.to_move)
        game.play(bot.choose(view))
        assert game.moves[-1] == make_bot("normal").choose(view)
    (report,) = reports
    assert name in report and deed in report and "normal takes over" in report


def test_the_terminal_seats_it_and_seats_it_again_when_it_is_named(tmp_path):
    file = tmp_path / "game.json"
    first = run("play", "--players", 2, "--bots", PASSER, "--seed", 1, "--save", file, typing="111")
    assert f"--bots {PASSER}" in first.text
    again = run("play", "--resume", file, "--bots", PASSER, typing=PLAYING)
    assert "takes over" not in first.text + again.text and only_passed(saved(file).game, 1)


@pytest.fixture
def planted(tmp_path, monkeypatch):
    """A module that leaves a mark if it is ever imported."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "planted.py").write_text("open('imported', 'w').close()")
    yield "planted:bot"
    assert not (tmp_path / "imported").exists()


def test_a_name_in_a_saved_game_is_not_imported(tmp_path, planted):
    file, people = tmp_path / "game.json", (Participant("Ada"), Participant("Vega", planted))
    result = resume(file, Game(2, seed=1), *PLAYING, participants=people)
    assert "only if --bots names it again" in result.text and not only_passed(saved(file).game, 1)


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    host.services.own_bots = bots = OwnBotWorkers([PASSER])
    host.rooms.options = host.rooms.options.but(own_bots=bots.names)
    yield host
    bots.close()
    host.close()


def test_the_lobby_offers_the_hosts_bots_and_no_others(host, planted):
    assert host.hello().levels[-1] == PASSER
    with pytest.raises(Refusal):
        host.create(bots=[planted])
    host.create()
    ada = host.open("Ada")
    ada.refusal("add_bot", level=planted)
    ada.send("add_bot", level=PASSER)
    ada.send("start")
    play_out([ada])
    assert only_passed(host.find().match.progress.game, 1)


def test_a_name_in_a_stored_table_is_not_imported(host, planted, caplog):
    play_out(host.deal(Game(2, seed=1), "Ada", ("Vega", planted)))
    assert caplog.text.count("only if --bot names it again") == 1
