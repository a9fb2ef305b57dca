import pytest

from tests.server.host import BOT
from timebandits import Game
from timebandits.match.refusal import Refusal
from timebandits.server import limits


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [1024.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    return now


def times_allowed(action, most=1000):
    for done in range(most):
        try:
            action()
        except Refusal as refusal:
            if refusal.reason == "limit":
                return done
    return most


def test_guessing_codes_stops_but_never_keeps_a_player_from_their_own_table(host, clock):
    host.create("Ada")
    assert times_allowed(lambda: host.find(who="Bo")) == 1000
    assert times_allowed(lambda: host.find("AAAAAA", "Eve")) == limits.WRONG_CODES.most
    with pytest.raises(Refusal, match="Too many wrong codes"):
        host.find(who="Eve")
    assert host.find(who="Ada") is host.find(who="Bo", address="next door")
    clock[0] += 1
    assert host.find(who="Bo")


def test_one_device_cannot_use_up_the_tables_of_its_household(host):
    assert times_allowed(lambda: host.create("Eve")) == limits.DEVICE_TABLES.most
    assert host.create("Ada")


def test_a_server_holds_only_so_many_tables(host, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TABLES", 3)
    assert times_allowed(host.create) == 3


def test_spectators_never_crowd_out_a_player(host):
    host.deal(Game(2, seed=1), "Ada", BOT)
    names = (f"Fan{number}" for number in range(1000))
    assert times_allowed(lambda: host.open(next(names))) == limits.MOST_SPECTATORS
    assert times_allowed(lambda: host.open("Ada")) == limits.MOST_TABS - 1


def test_those_who_have_kept_to_a_limit_are_forgotten(clock):
    allowances = limits.Allowances(limits.WRONG_CODES)
    allowances["here"].spend()
    allowances.forget_whole()
    assert list(allowances) == ["here"]
    clock[0] += limits.WRONG_CODES.seconds
    allowances.forget_whole()
    assert not allowances
