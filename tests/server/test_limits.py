import asyncio

import pytest

from tests.server.host import BOT, at_once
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


def test_one_address_has_a_share_of_a_tables_spectators(host):
    host.create()
    names = (f"Fan{number}" for number in range(1000))
    assert times_allowed(lambda: host.open(next(names), address="pub")) == limits.ADDRESS_SPECTATORS
    assert host.open("Bo").table and host.open("Ada", address="pub").table


def test_one_address_cannot_fill_the_server_with_tables_however_long_it_takes(host, clock):
    def new_code():
        clock[0] += 1
        with host.rooms.new_code(str(clock[0]), "pub"):
            pass

    assert 100_000 <= times_allowed(new_code, 200_000) < 101_000
    assert host.create()


def test_one_address_has_a_share_of_the_coach_and_waits_behind_its_own_jobs(host):
    (ada,) = host.deal(Game(seed=1, height_order=[0, 1]), "Ada", BOT)
    pub = [host.open("Ada", address="pub") for _ in range(limits.MOST_TABS - 1)]
    asking = [*pub * limits.MOST_OWN_COACHING, ada]
    at_once(host, *(page.command("hint", version=ada.you["version"]) for page in asking))
    host.run_until(lambda: ada.received[-1]["type"] == "hint")
    replies = [told["type"] for page in pub for told in page.received]
    assert replies.count("refused") == len(asking) - 1 - limits.ADDRESS_COACHING
    assert replies.count("hint") < limits.ADDRESS_COACHING
    for page in pub:
        page.leave()


def test_an_address_with_many_jobs_takes_turns_with_the_others():
    turns, worker, done = limits.Turns(), asyncio.Lock(), []

    async def job(address):
        async with turns.of(address), worker:
            await asyncio.sleep(0)
            done.append(address)

    async def all_at_once():
        await asyncio.gather(*map(job, ["pub"] * 50 + ["home"]))

    asyncio.run(all_at_once())
    assert done.index("home") == 1
