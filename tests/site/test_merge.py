"""An import is a merge: any files, in any order, any number of times, give the same games."""

import asyncio
import json
from functools import cache
from random import Random

import pytest
from msgspec import to_builtins

from tests.site.shelf import NOON, Browser, export_of, heist, played_on, record_of
from timebandits import Game
from timebandits.match.match import Match, Options
from timebandits.match.setup import Seat, Setup
from timebandits.server import api
from timebandits.site.browser import files
from timebandits.site.browser.store import DEVICE

ALONE = (Seat("Ada", DEVICE), Seat("Vega", bot="easy"))
WITH_A_GUEST = (Seat("Ada", DEVICE), Seat("Bo", "a guest"))


@pytest.fixture(autouse=True)
def records_are_opened_later(monkeypatch):
    monkeypatch.setattr(files.time, "time", lambda: NOON + 9999)


def game(seed=1, moves=10_000, pick=0, at=NOON, seats=ALONE):
    """Games of one seed have their first moves in common."""
    played = played_on(played_on(Game(2, seed=seed), min(moves, 20)), moves, pick)
    return Match.new(Setup(seats, played.rules), Options(), at, played)


@cache
def copies():
    """Each with its code, as some device once had it."""
    lobby = Match.new(game().setup, Options(), NOON - 99)
    return [
        ("BBBBBB", lobby),
        ("BBBBBB", game(moves=10, at=NOON - 50)),
        ("BBBBBB", game(moves=60, at=NOON - 40)),
        ("BBBBBB", game()),
        ("BBBBBB", game().but(luck_and_play=(0.5, -0.1), best_moves=(9, 11))),
        ("BBBBBB", game(pick=-1, at=NOON - 5)),
        ("CCCCCC", game(2, seats=WITH_A_GUEST)),
        ("DDDDDD", heist(moves=0, at=NOON - 80)),
        ("FFFFFF", heist(moves=30, at=NOON - 70)),
        ("FFFFFF", heist(at=NOON - 60)),
        ("GGGGGG", heist(pick=-1, at=NOON - 65, name="Player")),
        ("HHHHHH", heist(at=NOON - 30, practice=True)),
        ("JJJJJJ", heist(pick=-1, at=NOON - 20)),
    ]


@cache
def single_files():
    exports = [export_of(code, match) for code, match in copies()]
    return exports + [record_of(match) for _, match in copies() if match.phase == "over"]


def all_that_shows(browser):
    """But for the codes, since a game that went two ways can keep its own for only one."""
    hello, record = (to_builtins(browser.call(each)) for each in (api.hello, api.record_so_far))
    listed = sorted(json.dumps(row | {"code": ""}) for row in hello.pop("games"))
    record["reviews"] = [row | {"code": ""} for row in record["reviews"]]
    held = sorted(
        (match.progress.game.moves if match.progress else [], repr(match.setup.seats))
        for match in browser.matches()
    )
    return hello, record, listed, held


@pytest.mark.parametrize("seed", range(25))
def test_any_files_in_any_order_any_number_of_times_give_the_same_games_and_record(seed):
    random = Random(seed)
    chosen = random.sample(single_files(), random.randint(2, 9))
    expected = all_that_shows(Browser(*chosen))
    shuffled = chosen + random.choices(chosen, k=2)
    random.shuffle(shuffled)
    one, other = Browser(*shuffled[::2]), Browser(*shuffled[1::2])
    other.open(one.export())
    one.open(other.export())
    for browser in (Browser(*shuffled), one, other):
        assert all_that_shows(browser) == expected
    assert other.open(one.export()).changed == ()

    whole = [match.progress.game.moves for match in one.matches() if match.progress]
    for moves in (
        m.progress.game.moves for f in chosen for m in Browser(f).matches() if m.progress
    ):
        assert any(kept[: len(moves)] == moves for kept in whole)


def test_a_later_export_moves_a_game_on_and_an_earlier_one_leaves_it():
    earlier, later = export_of("BBBBBB", game(moves=10)), export_of("BBBBBB", game())
    browser = Browser(earlier)
    assert browser.open(later).text == "Imported 1 game."
    assert browser.open(earlier).text == "Imported no games. 1 was here already."
    assert browser.moves() == [game().progress.game.moves]


def test_a_game_that_went_two_ways_is_kept_both_ways_and_counts_as_it_ended_first():
    phone = Browser().played("BBBBBB", game())
    laptop = Browser().played("BBBBBB", game(pick=-1, at=NOON - 1))
    laptop.open(phone.export())
    phone.open(laptop.export())
    assert len(phone.shelf) == len(laptop.shelf) == 2
    assert (phone.marks()["BBBBBB"], laptop.marks()["BBBBBB"]) == ("practice", "")
    assert [tally.games for tally in phone.call(api.record_so_far).tallies] == [1]


def test_a_game_that_was_removed_comes_back_with_the_rest_of_the_file():
    export = Browser().played("BBBBBB", game()).played("CCCCCC", game(2)).export()
    browser = Browser(export)
    for code in ("BBBBBB", "CCCCCC"):
        browser.call(api.look_up, code=code)
        browser.call(api.remove_game, code=code)
    assert browser.open(export).text == "Imported 2 games."


@pytest.mark.parametrize("name", ["Ada", "Player"])
def test_a_finished_heist_counts_though_it_was_opened_here_without_a_move(name):
    browser = Browser().played("CCCCCC", heist(moves=0, at=NOON - 9, name=name))
    browser.open(export_of("BBBBBB", heist()))
    hello = browser.call(api.hello)
    assert (hello.today, hello.streak) == ("over", 1)
    assert [game.mark for game in hello.games if game.phase == "over"] == [""]


def test_of_two_finished_tries_at_a_day_the_one_that_ended_first_counts():
    browser = Browser().played("CCCCCC", heist())
    browser.open(export_of("BBBBBB", heist(pick=-1, at=NOON - 1)))
    assert browser.marks() == {"BBBBBB": "", "CCCCCC": "practice"}
    assert browser.call(api.daily).code == "BBBBBB"


@pytest.mark.parametrize("moves", [30, 10_000])
def test_a_record_and_an_export_of_one_game_are_one_game_that_counts(moves):
    browser = Browser(record_of(game()), export_of("BBBBBB", game(moves=moves)))
    assert browser.marks() == {"BBBBBB": ""}
    assert browser.moves() == [game().progress.game.moves]


def test_a_friends_record_of_the_day_does_not_take_the_place_of_ones_own_try():
    browser = Browser().played("BBBBBB", heist(moves=0))
    opened = browser.open(record_of(heist()))
    assert browser.marks() == {"BBBBBB": "", opened.code: "from a record"}
    assert (browser.call(api.hello).today, browser.call(api.hello).streak) == ("playing", 0)


def test_an_import_goes_on_when_another_tab_writes_in_the_middle_of_it():
    browser = Browser().played("BBBBBB", game(moves=10))
    write, moved = browser.shelf.write, Browser().played("BBBBBB", game(moves=60, pick=-1)).shelf

    async def after_another_tab(rows):
        browser.shelf.write = write
        browser.shelf.update(moved)
        return await write(rows)

    browser.shelf.write = after_another_tab
    assert browser.open(export_of("BBBBBB", game())).text == "Imported 1 game."
    assert [len(moves) for moves in browser.moves()].count(60) == 1 and len(browser.shelf) == 2


def test_an_import_reads_in_step_with_its_size_and_tells_of_its_progress():
    many = Browser()
    for number in range(120):
        day = f"{2000 + number}-01-01"
        many.played("".join("BCDFGHJKLM"[int(n)] for n in f"{number:06}"), heist(0, day=day))
    browser, told = Browser(), []
    for _ in range(2):
        browser.open(many.export(), lambda *progress: told.append(progress))
    assert len(browser.shelf) == 120 and browser.shelf.rows_read <= 2 * 120
    assert told == [(0, 120), (50, 120), (100, 120)] * 2


def test_an_export_leaves_out_a_game_that_guests_are_playing_but_a_rescue_does_not():
    browser = Browser().played("BBBBBB", game(moves=9, seats=WITH_A_GUEST))
    browser.played("CCCCCC", game(2, seats=WITH_A_GUEST)).played("DDDDDD", game(3, moves=9))
    export, rescue = (asyncio.run(files.export_games(browser.store, it)) for it in (False, True))
    assert export.text.startswith("Exported 2 games. Left out 1 unfinished game with people on")
    assert list(Browser(export.file.encode()).shelf.keys() - {"CCCCCC", "DDDDDD"}) == []
    assert Browser(rescue.file.encode()).moves() == browser.moves()


def test_a_guests_game_is_on_the_owners_list_but_on_nobodys_record_and_no_guests_list():
    browser = Browser().played("BBBBBB", game(seats=(Seat("Bo", "a guest"), ALONE[1])))
    hello = browser.call(api.hello)
    assert [(row.code, row.mine, row.mark) for row in hello.games] == [("BBBBBB", (), "")]
    assert hello.newcomer and browser.call(api.record_so_far).tallies == []

    browser.played("CCCCCC", heist(day="2026-12-31"))
    guest = browser.call(api.hello, "a guest")
    assert (guest.games, guest.streak, guest.newcomer) == ([], 0, True)
    assert browser.call(api.record_so_far, "a guest").tallies == []
    browser.call(api.remove_game, "a guest", code="BBBBBB")
    assert len(browser.shelf) == 2
