"""A table and its rematches: one invitation, the same seats and codes, and a running score."""

import pytest

from tests.engine.scene import HEIST, Scene
from tests.server.host import BOT, device, play_out
from tests.web.stacked import match_for
from timebandits.match.refusal import Refusal
from timebandits.server.api import look_up


def won_by_the_first_seat(players=2):
    scene = Scene(HEIST, players=players)
    return scene.play("Time Holes, The Titanic, pass, Fine Wine").finish().game


def rematch(host, page, *others, **wanted):
    """The pages of the people named, at the table to which this page's rematch leads."""
    code = page.send("rematch", **wanted)[-1]["code"]
    return [host.open(who, code) for who in others]


def test_every_rematch_names_the_evenings_first_table_and_playing_on_begins_another(host):
    ada, _ = host.deal(won_by_the_first_seat(), "Ada", "Bo")
    second = rematch(host, ada, "Ada", "Bo")
    play_out(second)
    (third,) = rematch(host, second[0], "Ada")
    branch = second[0].send("play_on", seat=0, index=1)[-1]["code"]
    assert ada.table["evening"] == second[0].table["evening"] == host.code
    host.restart()
    assert host.open("Ada", third.table["code"]).table["evening"] == host.code
    assert host.open("Ada", branch).table["evening"] == branch


def code_of(page, seat):
    return page.send("move_seat", seat=seat)[-1]["code"]


def column(page, field):
    return [seat[field] for seat in page.table["seats"]]


def evening_of(host, games, match=None):
    """Ada's page at each of so many finished games. The other seats are bots'."""
    host.put(match or match_for(won_by_the_first_seat(), ["Ada", BOT]))
    pages = [host.open("Ada")]
    while len(pages) < games:
        pages += rematch(host, pages[-1], "Ada")
        play_out(pages[-1:])
    return pages


def leads_to(host, code):
    return host.call(look_up, "Eve", code=code).code


def test_one_invitation_leads_to_the_current_game_and_the_old_ones_still_open(host):
    host.services.address = "http://table.test"
    pages = evening_of(host, 3)
    codes = [page.table["code"] for page in pages]
    assert {page.table["invitation"] for page in pages} == {f"http://table.test/t/{codes[0]}"}
    host.restart()
    assert [leads_to(host, code) for code in codes] == [codes[2]] * 3
    first = host.open("Ada", codes[0])
    assert first.board == pages[0].board and first.send("rematch")[-1]["code"] == codes[2]


@pytest.mark.parametrize(("deleted", "current"), [([0], 2), ([1], 2), ([0, 1], 2), ([2], 1)])
def test_an_invitation_outlasts_the_games_that_are_deleted(host, deleted, current):
    codes = [page.table["code"] for page in evening_of(host, 3)]
    host.run(host.rooms.delete([codes[each] for each in deleted]))
    assert leads_to(host, codes[0]) == codes[current]
    host.run(host.rooms.delete(codes))
    with pytest.raises(Refusal, match="no table"):
        leads_to(host, codes[0])


def test_rematches_that_were_stored_with_no_evening_are_followed_one_by_one(host):
    old = match_for(won_by_the_first_seat(), ["Ada", BOT])
    current = evening_of(host, 2, old)[-1].table["code"]
    for _ in range(2):
        host.put(old.but(setup=old.setup.but(rematch=host.code)))
    assert leads_to(host, host.code) == current


def test_a_days_heist_is_no_part_of_the_evening_that_its_rematch_begins(host):
    heist = match_for(won_by_the_first_seat(), ["Ada", BOT])
    _, second = evening_of(host, 2, heist.but(setup=heist.setup.but(day="2027-01-01")))
    assert leads_to(host, host.code) == host.code
    assert (second.table["evening"], second.table["games"]) == (second.table["code"], 1)


def test_the_score_runs_on_and_stays_with_a_player_whose_name_or_place_changes(host):
    ada, _, _ = host.deal(won_by_the_first_seat(3), "Ada", "Bo", "Cy")
    assert (ada.table["games"], column(ada, "wins")) == (1, [1, 0, 0])
    ada, cy = rematch(host, ada, "Ada", "Cy", lobby=True)
    ada.send("change", name="Ada", new_name="Augusta")
    ada.send("remove", name="Bo")
    ada.send("start")
    assert (cy.table["games"], column(cy, "wins"), column(cy, "points")) == (1, [1, 0], [1, 0])
    play_out([ada, cy])
    host.restart()
    cy = host.open("Cy", cy.table["code"])
    winner, (first, second) = cy.board["winner"], cy.board["players"]
    assert (cy.table["games"], column(cy, "wins")) == (2, [[2, 0], [1, 1]][winner])
    assert column(cy, "points") == [1 + first["points"], second["points"]]
    branch = host.open("Cy", cy.send("play_on", seat=1, index=1)[-1]["code"])
    assert (branch.table["games"], column(branch, "wins")) == (0, [0, 0])


@pytest.mark.parametrize(
    ("shortest", "orders"),
    [
        ((), [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 1, 2]]),
        (("Ada",), [[0, 1, 2], [0, 2, 1], [0, 1, 2], [0, 2, 1]]),
        (("Ada", "Vega"), [[0, 1, 2]] * 4),
    ],
)
def test_lots_pass_round_and_known_heights_stand(host, shortest, orders):
    match = match_for(won_by_the_first_seat(3), ["Ada", BOT, ("Rigel", "easy")])
    pages = evening_of(host, 4, match.but(setup=match.setup.but(shortest=shortest)))
    assert [page.board["heights"] for page in pages] == orders


def test_lots_pass_round_through_a_lobby_where_a_newcomer_joins_at_the_end(host):
    match = match_for(won_by_the_first_seat(3), ["Ada", "Bo", "Cy"])
    host.put(match.but(setup=match.setup.but(shortest=())))
    ada, eve = rematch(host, host.open("Ada"), "Ada", "Eve", lobby=True)
    ada.send("remove", name="Bo")
    eve.send("sit", name="Eve")
    eve.send("start")
    assert [eve.names[seat] for seat in eve.board["heights"]] == ["Cy", "Ada", "Eve"]


@pytest.mark.parametrize("lobby", [False, True])
def test_a_player_whose_phone_slept_at_the_result_plays_their_own_cards_on_joining(host, lobby):
    ada, bo = host.deal(won_by_the_first_seat(), "Ada", "Bo")
    bo.leave()
    (ada,) = rematch(host, ada, "Ada", lobby=lobby)
    assert column(ada, "covered") == [False, True]
    host.restart()
    assert column(host.open("Bo", ada.table["code"]), "covered") == [False, False]


def test_a_seat_that_its_player_handed_to_a_bot_stays_so_when_they_come_again(host):
    ada, bo = host.deal(won_by_the_first_seat(), "Ada", "Bo")
    bo.leave()
    _, bo = rematch(host, ada, "Ada", "Bo")
    bo.send("cover", seat=1)
    assert column(host.open("Bo", bo.table["code"]), "covered") == [False, True]


@pytest.mark.parametrize(("covered", "then"), [([1], [False, True]), ([0, 1], [False, False])])
@pytest.mark.parametrize("asker", ["Ada", "Cy"])
def test_a_rematch_does_not_wait_for_a_sharer_who_has_left(host, asker, covered, then):
    match = match_for(won_by_the_first_seat(3), ["Ada", "Bo", "Cy"])
    setup = match.setup.with_seat(1, device=device("Ada"))
    for seat in covered:
        setup = setup.with_seat(seat, covered=True)
    host.put(match.but(setup=setup))
    (shared,) = rematch(host, host.open(asker), "Ada")
    assert column(shared, "covered")[:2] == then


def test_a_seats_code_holds_all_evening_until_it_is_used(host):
    ada, bo = host.deal(won_by_the_first_seat(), "Ada", "Bo")
    code = code_of(bo, 1)
    bo, phone = rematch(host, ada, "Bo", "Phone")
    assert code_of(bo, 1) == code
    phone.send("claim", code=code)
    assert phone.you["seat"] == 1 and host.open("Eve").refusal("claim", code=code)


@pytest.mark.parametrize("code_came_first", [True, False])
def test_a_seat_that_is_moved_after_the_rematch_began_follows(host, code_came_first):
    ada, bo = host.deal(won_by_the_first_seat(), "Ada", "Bo")
    code = code_came_first and code_of(bo, 1)
    (old_phone,) = rematch(host, ada, "Bo")
    hand = old_phone.you["hand"]
    goto = host.open("Phone").send("claim", code=code or code_of(bo, 1))[-1]
    assert goto == {"type": "goto", "code": old_phone.table["code"]}
    assert old_phone.you is None and host.open("Phone", goto["code"]).you["hand"] == hand


def test_a_seat_is_asked_for_at_the_current_game_only(host):
    ada, bo = host.deal(won_by_the_first_seat(), "Ada", "Bo")
    bo.leave()
    phone = host.open("Phone")
    phone.send("ask_for_seat", seat=1)
    ada.send("rematch")
    assert ada.table["requests"] == []
    assert "Join it" in phone.refusal("ask_for_seat", seat=1)["text"]
