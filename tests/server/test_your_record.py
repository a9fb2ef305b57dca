"""Today's heist, and what a device's games add up to."""

import pytest

from tests.engine.scene import HEIST, Scene
from tests.server.host import BOT, play_out
from tests.web.stacked import match_for
from timebandits.engine.record import Occasion, read_record
from timebandits.match.daily import daily_deal
from timebandits.match.refusal import Refusal
from timebandits.server import api
from timebandits.server.store import Summary
from timebandits.server.upkeep import DAY
from timebandits.server.your_record import day_of, streak, your_record

NOON = 1_798_804_800  # on 2027-01-01, UTC


@pytest.fixture
def clock(host):
    now = [NOON]
    host.clock = lambda: now[0]
    return now


def begin(host, who="Ada", body=b""):
    host.code = host.call(api.daily, who, body).code
    return host.open(who)


def game_at(host):
    return host.find().match.progress.game


def test_a_day_has_one_deal_and_the_same_answers_give_everyone_the_same_game(host, clock):
    games = []
    for who, hours in (("Ada", -12), ("Bo", 11.99), ("Cy", 12)):
        clock[0] = NOON + hours * 3600
        page = begin(host, who)
        assert [seat["bot"] for seat in page.table["seats"]] == [None, *["normal"] * 3]
        play_out([page])
        games.append((game_at(host).deck, game_at(host).moves))
    assert games[0] == games[1] and games[0][0] != games[2][0]


def test_the_first_try_is_the_one_that_counts(host, clock):
    ada, first = begin(host), host.code
    assert host.hello().today == "playing"
    assert host.call(api.daily, body=b'{"again": true}').code == first
    with pytest.raises(Refusal, match="until tomorrow"):
        host.call(api.remove_game, code=first)
    play_out([ada])
    play_out([begin(host, body=b'{"again": true}')])
    assert host.code != first == host.call(api.daily).code
    assert [tally.games for tally in host.call(api.record_so_far).tallies] == [1]
    assert (host.hello().today, host.hello().streak) == ("over", 1)


def test_a_downloaded_record_has_the_day_the_heights_and_a_stand_ins_moves(host, clock):
    play_out([begin(host)])
    match = host.find().match
    host.put(match.but(setup=match.setup.but(shortest=("Rigel",)), stood_in=frozenset([3, 1])))
    record = read_record(host.call(api.record_of, code=host.code).data)
    assert record.occasion == Occasion((1, 1, 0, 1), (1, 3), "2027-01-01")


def test_the_days_deal_is_never_used_with_other_people(host, clock):
    ada = begin(host)
    assert "begun" in host.open("Bo").refusal("sit")["text"]
    play_out([ada])
    host.code = ada.send("rematch", lobby=True)[-1]["code"]
    bo = host.open("Bo")
    bo.send("sit")
    bo.send("start")
    assert bo.table["day"] is None and game_at(host).deck != daily_deal(day_of(NOON)).deck


@pytest.mark.slow
def test_afterwards_come_hards_result_a_line_to_share_and_the_luck_and_play(host, clock):
    ada = begin(host)
    assert "over" in ada.send("sum_up")[0]["text"]
    play_out([ada])
    told = ada.send("sum_up")[-1]
    place = game_at(host).ranking.index(0) + 1
    assert told["result"].startswith(f"Time Bandits, the heist of 2027-01-01: {place}")
    assert not any(card in told["result"].partition(",")[2] for card in game_at(host).deck)
    assert "the hard bot came" in told["hard"]
    (review,) = ada.send("review", seat=0)
    host.restart()
    (kept,) = host.call(api.record_so_far).reviews
    assert (kept.luck, kept.play, kept.updated) == (review["luck"], review["play"], NOON)


def test_only_games_that_one_person_played_themselves_from_a_fresh_deal_count(host):
    won = Scene(HEIST).play("Time Holes, The Titanic, pass, Fine Wine").finish().game
    for seats in (["Ada", BOT], [BOT, "Ada"], ["Ada", ("Vega", "easy")], ["Ada", "Bo"]):
        host.put(match_for(won, seats))
    host.put(match_for(won, ["Ada", BOT]).but(stood_in=frozenset([0])))
    host.code = host.open("Ada").send("play_on", seat=0, index=4)[0]["code"]
    play_out([host.open("Ada")])
    tallies = host.call(api.record_so_far).tallies
    assert [(each.level, each.players, each.games, each.wins) for each in tallies] == [
        ("easy", 2, 1, 1),
        ("normal", 2, 2, 1),
    ]


@pytest.mark.parametrize(
    ("days_ago", "length"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 2, 4], 3), ([2, 3], 0)]
)
def test_a_streak_ends_today_or_yesterday(days_ago, length):
    games = [Summary("", "over", 0, day=day_of(NOON - ago * DAY)) for ago in days_ago]
    unfinished = Summary("", "playing", 0, day=day_of(NOON - 3 * DAY))
    assert streak([*games, unfinished], day_of(NOON)) == length


@pytest.mark.parametrize(
    ("results", "suggested"),
    [
        ({"normal": "WWWW"}, None),
        ({"normal": "WLWLL"}, None),
        ({"normal": "WLWWL"}, "hard"),
        ({"normal": "W" * 10 + "L" * 20}, None),
        ({"easy": "WWWWW", "normal": "LL"}, "normal"),
        ({"easy": "WWWWW", "normal": "LLLLL"}, None),
        ({"hard": "WWWWW"}, None),
    ],
)
def test_the_next_level_is_suggested_when_luck_would_not_explain_the_wins(results, suggested):
    games = [
        Summary("", "over", 0, scores=[0] * 4, level=level, won=result == "W")
        for level, each in results.items()
        for result in each
    ]
    assert your_record(games, "2027-01-01").next_level == suggested
