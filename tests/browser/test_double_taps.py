"""A double tap is one action, on every control."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.positions import BOTS
from tests.browser.stories import badly_played, heist_in_hand, open_lobby, sit_down
from tests.browser.visitor import CODE

pytestmark = pytest.mark.slow

# Fields and lists take a second tap for typing and choosing, and a replay's steps repeat.
CONTROLS = ":is(a, button, summary, [type=checkbox]):visible:not(:disabled, #step-back, #step-on)"
STAY_HERE = """() => {
    navigation.onnavigate = (event) => event.destination.sameDocument || event.preventDefault();
}"""
PUT_BACK = """(hash) => {
    sheet.close();
    location.hash = hash;
    dispatchEvent(new KeyboardEvent('keydown', {key: 'Escape'}));
}"""
# Cards in a hand overlap, so the middle of one may belong to the next.
FREE_SPOT = """(control) => {
    control.scrollIntoView({block: 'center'});
    const {left, top, width, height} = control.getBoundingClientRect();
    const spots = [0.5, 0.3, 0.15].map((across) => [left + width * across, top + height / 2]);
    return spots.find((spot) => control.contains(document.elementFromPoint(...spot)));
}"""


def tapper(venue, name=None, path=f"/t/{CODE}"):
    visitor = venue.browser(name, clock=True, routed=True)
    visitor.page.add_init_script(path=Path(__file__).with_name("fingers.js"))
    visitor.page.goto(venue.address(path))
    return visitor


def double_tap(visitor, control, between=lambda: None):
    """The page's clock stands still, however slow the machine. Gives the controls pressed."""
    page = visitor.page
    expect(control).to_be_enabled()
    spot = page.wait_for_function(FREE_SPOT, arg=control.element_handle()).json_value()
    page.evaluate("pressed.length = 0")
    with visitor.time_stopped():
        page.mouse.click(*spot)
        between()
        page.mouse.click(*spot)
    return page.evaluate("pressed")


def fail_if_it_changes_anything(route):
    if route.request.method == "GET" or "/api/hello" in route.request.url:
        route.fallback()
    else:
        route.abort()


def double_tap_all(visitor, within, *way_there):
    """`way_there` are the buttons that open it. Gives the number of controls.

    So that all can be tried on one page, no tap gets as far as the server or another page.
    """
    page, controls = visitor.page, visitor[f"{within} {CONTROLS}"]
    page.evaluate(STAY_HERE)
    page.evaluate("showFaces(false)")
    visitor.line.hold()
    here, tried, last = page.evaluate("location.hash"), 0, False
    with page.route(lambda url: "/assets/" not in url, fail_if_it_changes_anything):
        while not last:
            for label in way_there:
                visitor.press(label)
                page.wait_for_function("() => !awaited")  # until then, the last sheet may show
                visitor.skip_pause()
            expect(visitor["#offers :disabled"]).to_have_count(0)
            controls.first.wait_for()
            last = tried + 1 >= controls.count()
            assert len(pressed := double_tap(visitor, controls.nth(tried))) == 1, pressed
            page.wait_for_function("() => !awaited")  # or a sheet could open after it was put back
            visitor.line.refuse("stale")
            page.evaluate(PUT_BACK, here)
            visitor.skip_pause()
            tried += 1
    visitor.line.release()
    return tried


def test_every_control_of_the_front_page_and_the_lobby(venue):
    venue.store(heist_in_hand(), ["Ada", "Bo"])
    venue.serve()
    ada = tapper(venue, "Ada", "/")
    ada.sees("Your move")
    assert double_tap_all(ada, "#front") >= 9
    assert double_tap_all(ada, "#sheet", "More") == 3
    assert double_tap_all(ada, "#sheet", "How to play") >= 2
    assert double_tap_all(ada, "#sheet", "More", "See every card") >= 9
    assert double_tap_all(ada, "#sheet", "Remove the game") == 3
    ada.page.reload()
    code = open_lobby(ada)
    ada.press("Add a bot")
    bo = tapper(venue, path=f"/t/{code}")
    bo.sees("Vega")
    assert double_tap_all(bo, "#lobby") >= 4
    assert double_tap_all(bo, "#sheet", "Menu", "Bring my seat") == 2
    assert double_tap_all(ada, "#lobby") >= 10
    ada.page.goto(f"{venue.server.url}/t/DDDDDD")
    ada.sees("no table")
    assert double_tap_all(ada, "#notice") == 2


def test_every_control_of_the_table(venue):
    venue.store(heist_in_hand(), ["Ada", BOTS[0]])
    venue.store(heist_in_hand(), ["Bo", "Ada"], "CCCCCC")
    venue.serve()
    ada = tapper(venue, "Ada")
    ada.hand()
    assert double_tap_all(ada, "#board") >= 16
    assert double_tap_all(ada, "#sheet", "Menu") >= 10
    assert double_tap_all(ada, "#close-up", "Time Holes, Travel") == 1
    ada.page.goto(f"{venue.server.url}/t/CCCCCC")
    ada.sees("Waiting for Bo")
    assert double_tap_all(ada, "#offers") == 2


def test_every_control_after_the_game_and_playing_on_makes_one_game(venue):
    venue.store(badly_played(), ["Ada", BOTS[0]])
    venue.serve()
    ada = tapper(venue, "Ada", f"/t/{CODE}#review")
    play_on = ada.page.get_by_role("button", name="Play on from here").first
    play_on.wait_for()
    assert double_tap_all(ada, "#review") >= 3
    for screen, controls in (("result", 6), ("replay", 4)):
        ada.page.evaluate("screen => { location.hash = screen }", screen)
        assert double_tap_all(ada, f"#{screen}") >= controls

    def press_again_before_the_reply():
        play_on.press("Enter")
        ada.line.release()
        ada.latest("goto")

    ada.page.goto(f"{venue.server.url}/t/{CODE}?anew#review")
    ada.line.hold("play_on")
    assert len(double_tap(ada, play_on, press_again_before_the_reply)) == 1
    assert ada.hand() and len(ada.sent("play_on")) == 1


def test_the_second_tap_does_not_reach_what_takes_the_place_of_the_first_control(venue):
    venue.store(heist_in_hand(), ["Bo", "Ada"])
    venue.serve("--patience", "0.1")
    ada = tapper(venue, "Ada")
    cover = ada.page.get_by_role("button", name="Let a bot play for Bo")
    assert len(double_tap(ada, cover, lambda: ada.sees("bot playing"))) == 1
    assert ada.sent("pass_ahead") == []

    ada.page.goto(venue.server.url)
    code = open_lobby(ada)
    for bot in ("Vega", "Rigel"):
        ada.press("Add a bot")
        ada.sees(bot, "#sitters")
    rows = ada["#sitters li"]
    double_tap(ada, ada.page.get_by_label("Remove Vega"), lambda: expect(rows).to_have_count(2))
    assert [each["name"] for each in ada.sent("remove")] == ["Vega"]

    bo = tapper(venue, path=f"/t/{code}")
    assert len(double_tap(bo, bo["#sit button"], bo["#sitters input"].wait_for)) == 1
    expect(rows).to_have_count(3)


def test_nor_what_is_under_the_finger_on_the_next_page(venue):
    venue.store(badly_played(), ["Ada", BOTS[0]])
    venue.serve()
    ada = tapper(venue, "Ada")

    def arrive():
        ada.sees("Your games")
        ada["#play-now"].evaluate("all => { all.style.cssText = 'position: fixed; inset: 0' }")

    assert double_tap(ada, ada["#result [href='/']"], arrive) == []


def test_a_press_repeated_during_lag_is_sent_once_whatever_else_arrives(venue):
    venue.serve()
    ada = venue.visitor(path="/", routed=True)
    other = venue.visitor(path=f"/t/{open_lobby(ada)}")
    ada.sees("1 person is here without a seat")
    ada.line.hold()
    ada["#add-bot"].press("Enter")
    other.page.close()
    expect(ada["#lobby footer"]).not_to_contain_text("without a seat")
    ada["#add-bot"].press("Enter")
    assert len(ada.sent("add_bot")) == 1
    ada.line.release()
    expect(ada["#sitters li"]).to_have_count(2)


def test_removing_a_person_asks_first_and_tells_them(venue):
    venue.serve()
    ada = venue.visitor(path="/")
    bo = sit_down(venue.visitor(path=f"/t/{open_lobby(ada)}"), "Bo")
    ada.press("Remove Bo")
    ada.sees("Remove Bo?", "#sheet")
    ada.is_accessible()
    ada.press("Cancel")
    assert ada.sent("remove") == []
    ada.press("Remove Bo")
    ada["#sheet .brass"].click()
    bo.sees("Ada", "#sheet [role=alert]")
    bo.press("OK")
    sit_down(bo, "Bo")
