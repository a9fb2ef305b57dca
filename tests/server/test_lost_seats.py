"""Getting a seat back: by its code, or from the host."""

import pytest

from tests.engine.scene import HEIST, Scene
from tests.server.host import device
from timebandits import Game
from timebandits.match.refusal import Refusal
from timebandits.match.seat_codes import DIGITS
from timebandits.server import limits
from timebandits.server.handlers.seats import decide


@pytest.fixture
def three(host):
    return host.deal(Game(3, seed=1), "Ada", "Bo", "Cy")


def code_of(page, seat):
    return page.send("move_seat", seat=seat)[-1]["code"]


def a_minute_passes(host):
    later = host.clock() + 60
    host.clock = lambda: later
    host.do(host.find(), lambda: host.rooms.sweep(later))


def host_says(host, asker, yes=True):
    """Ada is the host."""
    room, number = host.find(), asker.table["requests"][0]["number"]
    host.do(room, lambda: decide(room, number, device("Ada"), yes))


def asking_for_bos_seat(host, bo):
    bo.leave()
    phone = host.open("Phone")
    phone.send("ask_for_seat", seat=1)
    a_minute_passes(host)
    return phone


def test_a_code_stays_the_same_until_it_is_used_and_is_then_replaced(host, three):
    code = code_of(three[1], 1)
    assert len(code) == DIGITS and 10**DIGITS > 2**40 and code != code_of(three[0], 0)
    host.restart()
    host.clock = lambda: 4e9
    bo, phone = host.open("Bo"), host.open("Phone")
    assert code_of(bo, 1) == code and "already" in bo.refusal("claim", code=code)["text"]
    wide = code.translate({ord("0") + digit: 0xFF10 + digit for digit in range(10)})
    phone.send("claim", code=f" {wide[:3]}-{wide[3:]}\n")
    assert phone.you["seat"] == 1 and code_of(phone, 1) != code
    assert bo.refusal("claim", code=code) and bo.refusal("move_seat", seat=1)
    bo.send("claim", code=code_of(phone, 1))
    assert code_of(bo, 1) != code and bo.table["notes"] == []


def test_a_code_of_the_wrong_length_is_told_so_and_costs_no_guess(host, three):
    code, phone = code_of(three[1], 1), host.open("Phone")
    slips = {code[1:]: 12, f"O{code[1:]}": 12, code + "7": 14, "BKTRMW": "none"}
    for _ in range(limits.ADDRESS_SEAT_CODES.most):
        for typed, count in slips.items():
            assert f"13 digits, and that has {count}." in phone.refusal("claim", code=typed)["text"]
    assert phone.send("claim", code=code)[-1]["you"]["seat"] == 1


def test_guesses_are_limited_for_an_address_and_for_a_table(host, three, monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 2.0**30)

    def guesses(who):
        page = host.open(who)
        reasons = [page.refusal("claim", code="1" * DIGITS)["reason"] for _ in range(20)]
        return reasons.count("not_allowed")

    assert guesses("Eve") == limits.ADDRESS_SEAT_CODES.most
    assert host.open("Eve").refusal("claim", code=code_of(three[1], 1))["reason"] == "limit"
    assert host.open("Phone").send("claim", code=code_of(three[1], 1))[-1]["you"]["seat"] == 1
    others = sum(guesses(f"Eve{number}") for number in range(8))
    assert others == limits.SEAT_CODES.most - limits.ADDRESS_SEAT_CODES.most


def test_the_host_gives_a_seat_after_a_minute_if_another_player_agrees(host, three):
    ada, bo, cy = three
    hand, phone, eve = bo.you["hand"], host.open("Phone"), host.open("Eve")
    assert "at the table" in phone.refusal("ask_for_seat", seat=1)["text"]
    bo.leave()
    phone.send("ask_for_seat", seat=1)
    with pytest.raises(Refusal, match="Wait a minute"):
        host_says(host, phone)
    a_minute_passes(host)
    (request,) = cy.table["requests"]
    assert request["awaits"] == "host" and cy.refusal("agree", number=request["number"])
    host_says(host, phone)
    for page in (ada, phone, eve):
        assert not page.table["requests"][0]["can_agree"]
        assert page.refusal("agree", number=request["number"])
    assert phone.you is None and cy.table["requests"][0]["can_agree"]
    cy.send("agree", number=request["number"])
    assert phone.you["hand"] == hand and ada.table["requests"] == []
    host.restart()
    note = {"n": 0, "text": "The host gave Bo's seat to a new device, and Cy agreed."}
    assert host.open("Eve").table["notes"] == [note]


@pytest.mark.parametrize("had_a_code", [True, False])
def test_the_owners_code_takes_a_given_seat_back_for_good(host, monkeypatch, had_a_code):
    _, bo = host.deal(Scene(HEIST).game, "Ada", "Bo")
    code = had_a_code and code_of(bo, 1)
    phone = asking_for_bos_seat(host, bo)
    host_says(host, phone)  # nobody else is there to agree
    tablet = host.open("Tablet")
    tablet.send("claim", code=code_of(phone, 1))
    theirs, bo = code_of(tablet, 1), host.open("Bo")
    assert bo.you is None and bo.table["seats"][1]["was_mine"]
    assert "notice" not in [message["type"] for message in bo.received]
    bo.send("claim", code=code or code_of(bo, 1))
    assert bo.you["seat"] == 1 and tablet.you is None and tablet.refusal("claim", code=theirs)
    assert [note["text"] for note in tablet.table["notes"]] == [
        "The host gave Bo's seat to a new device.",
        "Bo took the seat back, with its code.",
    ]


@pytest.mark.parametrize("end", ["host", "witness", "owner", "asker"])
def test_a_request_ends_with_a_no_or_the_owners_return(host, three, monkeypatch, end):
    _, bo, cy = three
    phone = asking_for_bos_seat(host, bo)
    number = phone.table["requests"][0]["number"]
    host_says(host, phone, yes=end != "host")
    if end == "witness":
        cy.send("agree", number=number, yes=False)
    elif end == "owner":
        host.open("Bo")
    elif end == "asker":
        phone.leave()
    assert cy.table["requests"] == [] and cy.refusal("agree", number=number) and not phone.you
    assert ("did not agree" in str(phone.received[-1])) == (end in ("host", "witness"))


def test_a_second_browser_on_the_hosts_machine_does_not_outvote_a_guest(host):
    _, bo, cy, di = host.deal(Game(4, seed=1), "Ada", "Bo", "Cy", "Di")
    cy.leave()
    cy = host.open("Cy", at_home=True)
    host_says(host, asking_for_bos_seat(host, bo))
    assert [page.table["requests"][0]["can_agree"] for page in (cy, di)] == [False, True]
