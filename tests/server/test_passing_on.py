"""Challenges and replays: the links that a game gives, and where they lead."""

import json
from contextlib import closing
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from msgspec import msgpack

from tests.browser.positions import BOTS, finished, played_until
from tests.engine.expansions import random_expansion
from tests.server.host import Host, play_out
from tests.web.stacked import match_for
from timebandits import Game, make_bot
from timebandits.engine import PRESETS
from timebandits.engine.record import Participant, Record
from timebandits.journey.chapters import chapters
from timebandits.journey.dealing import chapter_game
from timebandits.journey.progress import before
from timebandits.match import game_links
from timebandits.match.daily import daily_deal
from timebandits.match.game_links import OTHER_RELEASE, Linked, read_link, write_link
from timebandits.match.refusal import Refusal
from timebandits.server import api, limits
from timebandits.server.storage.saved import restore, to_save
from timebandits.text.links import NEWER, Carries, LinkError, pack, unpack
from timebandits.text.passing_on import strip, verdict

NOON = 1798804800  # of 2027-01-01
SHORT = replace(PRESETS["published"], name="short", draw=12, hand_limit=20)


@pytest.fixture
def other(tmp_path):
    (folder := tmp_path / "other").mkdir()
    with closing(Host(folder)) as host:
        yield host


def played(game, level="normal"):
    bot = make_bot(level, seed=1)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def links(host, who="Ada", **params):
    return host.call(api.links_of, who, code=host.code, **params)


def text_of(link):
    return link.fragment.partition("=")[2]


def follow(host, link, who="Bo", **params):
    """The page that a link leads to."""
    kind, _, text = link.fragment.partition("=")
    (endpoint,) = (it for it in api.ENDPOINTS if it[:2] == ("POST", f"/api/{kind}"))
    body = json.dumps({"link": text, "name": who}).encode()
    host.code = host.call(endpoint.answer, who, body, **params).code
    return host.open(who)


def challenge_of(host, game=None, bots=BOTS, **setup):
    game = game or finished(3)
    match = match_for(game, ["Ada", *bots[: game.players - 1]])
    host.put(match.but(setup=match.setup.but(**setup)))
    return links(host).challenge


def moves_at(host):
    return host.find().match.progress.game.moves


def as_linked(game, names=None):
    people = [Participant(name) for name in names or "ABCDEF"[: game.players]]
    return Linked(Record(game, tuple(people)))


def test_any_game_comes_back_from_its_link():
    every = [*PRESETS.values(), *map(random_expansion, range(8))]
    for seed, rules in enumerate(every):
        game = played(Game(rules.player_counts[-1], seed, rules=rules), "random")
        back = read_link(Carries.REPLAY, write_link(Carries.REPLAY, as_linked(game))).record.game
        assert back.to_record() == game.to_record()


def test_a_chapter_gives_a_challenge_with_its_crew_and_its_rivals_but_no_progress(host, other):
    for chapter in chapters().values():
        crew = tuple(each.rewards[0] for each in before(chapter) if each.rewards)
        game = played(chapter_game(chapter, crew, Random(0)))
        assert read_link(Carries.REPLAY, write_link(Carries.REPLAY, as_linked(game))).record
    host.code = host.call(api.play_chapter).code
    play_out([host.open("Ada")])
    play_out([follow(other, links(host).challenge)])
    assert moves_at(other) == moves_at(host) and other.find().match.setup.fixed_search == 0
    assert (host.hello().chapters_won, other.hello("Bo").chapters_won) == (1, 0)


def test_a_link_that_has_been_sent_goes_on_opening():
    sent = (
        "eNpjZJy1sqA0KSez0OCM1ZfKkJVH5h1cfmLQkLDU9cUlqYnHlpKVBmempOUsyEotSJjMyMN1hCJYI5GPwNFFl0pJWsu"
        "bgsgz1S12f2shAWMGPTUeDWdfLll3UwZmc00HSX0g5w9uARExWSUXO09LHT8xfkNdWQVDFXZz2G2sbVSdhNRlHPxcz0"
        "XiFGc1vMOQwsDAwAhEQMwAphiZWBmYmBjBwkwgKSawDAMLAyMrmMfKxAz0Rwwz0TwcjEAtUOwswgDkglWCMz0Gysj47"
        "muWe6xEyYcEgAAvb0pdw"
    )
    record = read_link(Carries.CHALLENGE, sent).record
    assert record.names == ["Zoë", "Vega", "Rigel"]
    assert (len(record.game.moves), record.game.ranking) == (153, [1, 0, 2])


def test_under_a_preset_a_link_leaves_100_of_800_characters_for_the_address():
    names = [Random(seat).randbytes(10).hex() for seat in range(6)]  # as long as they can be
    for rules, players, level in product(PRESETS.values(), (2, 6), ("random", "normal")):
        link = as_linked(played(Game(players, 0, rules=rules), level), names[:players])
        assert len(write_link(Carries.REPLAY, link)) < 700


def test_the_challengers_moves_give_the_challengers_game(host, other):
    host.create(bots=["random", "easy", "normal"], start=True)  # seeded by the dealer
    play_out([host.open("Ada")])
    bo = follow(other, links(host).challenge)
    assert bo.names[0] == "Bo" and "Ada came" in bo.table["notes"][0]["text"]
    play_out([bo])
    assert moves_at(other) == moves_at(host)
    told = bo.send("sum_up")[-1]
    assert told["verdict"] == "You are level with Ada."
    assert told["scores"] == [told["scores"][1] | {"name": name} for name in ("You", "Ada")]


def test_other_moves_meet_the_same_bots_on_every_host(host, other):
    game = played(Game(3, 0, rules=SHORT))
    link, games = challenge_of(host, game, [("Vega", "hard"), ("Rigel", "random")]), []
    for seed, each in enumerate((host, other)):
        each.dealer.seed(seed)
        play_out([follow(each, link)], lambda page: len(page.labels) - 1)
        games.append(moves_at(each))
    assert games[0] == games[1] != game.moves


def test_afterwards_the_friend_can_watch_the_challengers_game(host, other):
    bo = follow(other, challenge_of(host))
    assert "until the game is over" in bo.refusal("sum_up")["text"]
    with pytest.raises(Refusal, match="until the game is over"):
        links(other, "Bo")
    play_out([bo])
    theirs = read_link(Carries.REPLAY, bo.send("sum_up")[-1]["replay"].partition("=")[2]).record
    assert (theirs.names[0], theirs.game.moves) == ("Ada", moves_at(host))


def test_the_score_decides_and_then_the_place():
    games = {}
    for seed in range(40):
        game = played(Game(3, seed))
        games[game.view(0).player(0).points, game.ranking.index(0)] = as_linked(game).record
    assert verdict(games[3, 1], games[2, 0], 0) == "You beat A!"
    assert verdict(games[2, 0], games[3, 1], 0) == "A stays ahead."
    assert verdict(games[2, 0], games[2, 1], 0) == "You beat A by a better place!"


def test_a_score_says_if_it_was_not_a_first_try_or_had_help(host):
    def terms(link):
        return host.call(api.challenge_in, link=text_of(link)).terms

    assert terms(challenge_of(host)).endswith("against 2 easy bots.")
    again = challenge_of(host, practice=True)
    assert "(not my first try)" in again.text and "(not a first try)" in terms(again)
    match = host.find().match
    own = [at for at, event in enumerate(match.progress.game.history) if event.seat == 0]
    host.put(match.but(stood_in=frozenset(own[:1])))
    assert "(with a bot's help)" in terms(links(host).challenge)


def test_a_link_leads_a_device_to_one_table_and_a_deal_seen_before_is_no_first_try(host, other):
    link, replay = challenge_of(host), links(host).replay
    bo = follow(other, link)
    play_out([bo])
    other.restart()
    assert follow(other, link).table == bo.table
    assert "first try" not in links(other, "Bo").challenge.text
    assert follow(other, replay, "Cy").table["code"] == follow(other, replay, "Cy").table["code"]
    play_out([follow(other, link, "Cy")])
    assert "not my first try" in links(other, "Cy").challenge.text


def test_a_challenge_is_played_alone_and_is_on_no_record(host, other):
    bo = follow(other, challenge_of(host))
    cy, deck = other.open("Cy"), other.find().match.progress.game.deck
    assert "has begun" in cy.refusal("sit")["text"]
    assert "has begun" in bo.refusal("sit", another=True)["text"]
    assert cy.refusal("ask_for_seat", seat=1) and cy.refusal("take_back", seat=1)
    play_out([bo])
    assert other.call(api.record_so_far, "Bo").tallies == []
    assert [game.mark for game in other.hello("Bo").games] == ["challenge"]
    assert links(other, "Cy").challenge is None

    lobby = other.find(bo.send("rematch", lobby=True)[-1]["code"]).match
    assert (lobby.progress, lobby.setup.challenge, lobby.setup.notes) == (None, None, ())
    on = other.find(bo.send("play_on", seat=0, index=3)[-1]["code"]).match
    assert on.progress.game.deck != deck and on.setup.people == 1 and not on.setup.counts


def test_a_replay_gives_nobody_a_seat_and_no_game_to_go_on_with(host, other):
    host.deal(finished(3), "Ada", "Bo", BOTS[0])
    shared = links(host)
    assert shared.challenge is None
    cy = follow(other, shared.replay, "Cy")
    assert cy.table["phase"] == "over" and not any(seat["mine"] for seat in cy.table["seats"])
    assert other.call(api.replay_of, "Cy", code=other.code) == host.call(
        api.replay_of, "Cy", code=host.code
    )
    assert "Only a player" in cy.refusal("rematch")["text"]
    assert "no seat" in cy.refusal("ask_for_seat", seat=0)["text"]
    with pytest.raises(Refusal, match="changed on its way"):
        other.call(api.challenge_in, link=text_of(shared.replay))


def test_a_replay_calls_a_sender_who_gave_no_name_your_friend(host, other):
    host.deal(finished(2), "Player", BOTS[0])
    cy = follow(other, links(host, "Player").replay, "Cy")
    assert [seat["name"] for seat in cy.table["seats"]] == ["Your friend", "Vega"]


def test_a_days_heist_is_passed_on_only_where_its_day_is_over(host, other):
    host.clock = other.clock = lambda: NOON
    assert challenge_of(host, played(daily_deal("2027-01-01")), day="2027-01-01") is None
    assert links(host).replay is None and "tomorrow" in links(host).why_not
    later = links(host, today="2027-01-02")
    for link in (later.challenge, later.replay):
        with pytest.raises(Refusal, match="not over where you are"):
            follow(other, link)
        assert follow(other, link, today="2027-01-02").table["day"] is None

    host.code = host.open("Ada").send("play_on", seat=0, index=9)[-1]["code"]
    play_out([host.open("Ada")])
    assert links(host).replay is None


def test_a_preset_that_another_release_has_changed_is_refused(monkeypatch):
    text = write_link(Carries.REPLAY, as_linked(played(Game(3, 0, rules="quick"))))
    quick = PRESETS["quick"]
    for changed in (replace(quick, draw=3), replace(quick, remove=["Kevin"]), None):
        monkeypatch.setattr(game_links, "PRESETS", {"quick": changed} if changed else {})
        with pytest.raises(LinkError, match=OTHER_RELEASE):
            read_link(Carries.REPLAY, text)


def test_a_later_release_may_add_a_field_but_not_a_bot(host):
    held = msgpack.decode(unpack(Carries.CHALLENGE, text_of(challenge_of(host))))
    assert read_link(Carries.CHALLENGE, pack(Carries.CHALLENGE, msgpack.encode([*held, "more"])))
    held[1][1][1] = "fiendish"
    with pytest.raises(LinkError, match=NEWER):
        read_link(Carries.CHALLENGE, pack(Carries.CHALLENGE, msgpack.encode(held)))


def test_whatever_a_link_holds_it_is_refused_or_gives_a_table_that_can_be_stored(host):
    link = challenge_of(host)
    held = msgpack.decode(unpack(Carries.CHALLENGE, text_of(link)))
    names = [["\u202e<b>\n" * 99, None], ["Bo", "easy"], ["Bo", "easy"]]
    odd = [
        None,
        -1,
        2**63,
        "",
        "legends",
        {},
        {"add": [{1: b""}]},
        [],
        [0, 0, 0],
        [2**63] * 3,
        names,
    ]
    opened = 0
    for field, value in product(range(len(held)), odd):
        data = msgpack.encode([*held[:field], value, *held[field + 1 :]])
        link.fragment = f"challenge={pack(Carries.CHALLENGE, data)}"
        try:
            follow(host, link, f"Bo{opened}").leave()
        except Refusal as refusal:
            assert refusal.text.startswith("This link")
        else:
            opened, match = opened + 1, host.find().match
            saved = to_save("", match)
            assert restore(saved.setup, saved.moves, match.options, 0).setup == match.setup
            assert match.setup.fixed_search <= 16 and match.setup.challenge.name.isprintable()
    assert opened > 3


def test_the_rules_that_links_bring_are_forgotten_with_their_tables(host, other, monkeypatch):
    monkeypatch.setattr(limits, "MOST_KNOWN_RULES", 0)
    bo = follow(other, challenge_of(host, played_until(lambda game: game.is_over, 2, SHORT)))
    other.rooms.sweep(other.clock())
    assert other.call(api.rules_of, key=bo.table["rules"]["key"]).name == "short"
    bo.leave()
    other.rooms.sweep(other.clock() + 61)
    assert other.rooms.known_rules == other.rooms.options.rule_sets


def test_the_strip_shows_who_was_ahead_and_no_more():
    game = played_until(lambda it: it.is_over and it.view(0).decided_by == "treasures", 2)
    winners, losers = strip(game, game.winner), strip(game, 1 - game.winner)
    assert len(winners) == 8 and winners.endswith("🟩")
    assert losers == winners.translate(str.maketrans("🟩⬛", "⬛🟩"))
