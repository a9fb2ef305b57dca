import pytest

from tests.engine.names import KEPT
from tests.server.host import at_once
from timebandits.engine import PRESETS, Rules
from timebandits.match.refusal import Refusal
from timebandits.protocol.rules import rules_in_words


@pytest.fixture
def ada(host):
    host.create("Ada")
    return host.open("Ada")


def seated(host, who, name=None):
    page = host.open(who)
    page.send("sit", name=name or who)
    return page


def test_play_now_deals_at_once_and_waits_for_the_player(host):
    host.create(bots=["easy", "normal", "random"], start=True)
    ada = host.open("Ada")
    assert [seat["bot"] for seat in ada.table["seats"]] == [None, "easy", "normal", "random"]
    assert ada.table["alone"] and ada.ask


def test_two_players_who_type_the_same_name_get_seats_that_can_be_told_apart(host, ada):
    other = seated(host, "Bo", " ada\n")
    assert ada.names == other.names == ["Ada", "ada 2"]
    assert [seat["mine"] for seat in other.table["seats"]] == [False, True]
    other.send("change", name="ada 2", new_name="ADA")
    assert ada.names == ["Ada", "ADA 2"]


def test_a_name_is_short_printable_text(host, ada):
    seated(host, "Bo", "<b>\x1b\u202e" + "o" * 99)
    seated(host, "Cy", "\x00")
    assert ada.names[1:] == ["<b>" + "o" * 17, "Player"]


@pytest.mark.parametrize("name", KEPT, ids=ascii)
def test_a_name_in_any_script_is_kept_and_its_twin_gets_a_number(host, ada, name):
    seated(host, "Bo", name)
    seated(host, "Cy", f"\u200c{name}")
    assert ada.names[1:] == [name, f"\u200c{name} 2"]


def test_a_double_tap_takes_one_seat_and_removes_one(host, ada):
    bo = host.open("Bo")
    at_once(host, bo.command("sit", name="Bo"), bo.command("sit", name="Bo"))
    ada.send("add_bot")
    at_once(host, ada.command("remove", name="Bo"), ada.command("remove", name="Bo"))
    assert ada.names == ["Ada", "Vega"]


def test_a_table_seats_two_to_six(host, ada):
    assert ada.refusal("start")["text"] == ada.table["cannot_start"] != ""
    for _ in range(5):
        ada.send("add_bot", level="Easy")
    assert "full" in ada.refusal("add_bot")["text"]
    assert "full" in host.open("Bo").refusal("sit")["text"]
    assert "person" in ada.refusal("remove", name="Ada")["text"]


def test_the_lobby_does_not_depend_on_its_maker(host, ada):
    bo = seated(host, "Bo")
    ada.leave()
    bo.send("start")
    assert bo.table["phase"] == "playing"
    assert [seat["here"] for seat in bo.table["seats"]] == [False, True]
    assert "begun" in host.open("Cy").refusal("sit")["text"]


def test_only_the_seated_change_the_table_and_only_their_own_names(host, ada):
    stranger = host.open("Eve")
    for command in ("add_bot", "settings", "start"):
        assert stranger.refusal(command)["reason"] == "not_allowed"
    assert seated(host, "Bo").refusal("change", name="Ada", new_name="Loser")
    assert ada.refusal("change", name="Bo", level="easy")


def test_the_shortest_goes_first_and_the_rest_draw_lots(host):
    orders = set()
    while len(orders) < 2:
        host.create(bots=["easy", "easy"])
        ada = host.open("Ada")
        ada.send("settings", shortest=["Rigel"])
        ada.send("start")
        orders.add(tuple(ada.board["heights"]))
        assert len(host.services.store.codes) < 60
    assert orders == {(2, 0, 1), (2, 1, 0)}


def test_the_height_order_follows_changes_to_the_seats(host, ada):
    seated(host, "Bo")
    ada.send("settings", shortest=["Bo", "Ada"])
    ada.send("change", name="Ada", new_name="Al")
    ada.send("remove", name="Bo")
    assert ada.table["shortest"] == ["Al"]


def test_the_lobby_offers_the_servers_rules_first_and_every_preset(host):
    host.restart(Rules("big hands", deal=[7, 7]))
    offered = host.hello().rule_sets
    assert [each.name for each in offered] == ["big hands", *PRESETS]
    host.create(bots=["easy", "easy"])
    ada = host.open("Ada")
    assert ada.table["cannot_start"] == "These rules are for 2 players."
    ada.send("settings", rules=offered[1].key)
    assert (ada.table["rules"]["name"], ada.table["cannot_start"]) == ("published", "")
    assert ada.refusal("settings", rules="others")


def test_a_game_keeps_its_house_rules_when_the_server_no_longer_has_them(host):
    host.restart(Rules("long traps", turns_missed=4))
    host.create(bots=["easy"], start=True)
    host.restart()
    rules = host.rooms.known_rules[host.open("Ada").table["rules"]["key"]]
    assert "4 turns" in rules_in_words(rules).cards["Stone Maze"].effect


def test_a_stored_game_keeps_its_names_even_cards_that_look_alike(host):
    cards = [*KEPT, "Og\ufe0f"]
    host.restart(Rules(add=[(card, "Foe") for card in cards]))
    host.create(bots=["easy"], start=True, name="".join(KEPT[:4]))
    host.restart()
    ada = host.open("Ada")
    assert ada.names[0] == "".join(KEPT[:4])
    assert [card.name for card in host.rooms.known_rules[ada.table["rules"]["key"]].add] == cards


def test_a_code_is_found_however_it_is_typed(host, ada):
    assert host.find(f" {host.code[:3].lower()}-{host.code[3:]}") is host.find()
    with pytest.raises(Refusal, match="no table"):
        host.find("AAAAAA")


def test_someone_who_is_removed_is_told_by_whom(host, ada):
    bo = seated(host, "Bo")
    assert [told["type"] for told in ada.send("remove", name="Bo")] == ["table"]
    assert bo.received[-1]["text"].startswith("Ada removed Bo from the table.")


def test_house_rules_with_a_presets_name_are_listed_under_another(host):
    host.restart(Rules("Fair", draw=3))
    assert [each.name for each in host.hello().rule_sets] == ["Fair (house rules)", *PRESETS]
