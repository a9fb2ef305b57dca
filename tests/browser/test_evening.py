"""From one game to the next, in the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import BOTS, finished
from tests.browser.visitor import CODE

pytestmark = pytest.mark.slow


@pytest.mark.shared
def test_the_next_table_opens_in_the_same_page_and_back_and_reload_still_work(venue):
    venue.coached = False
    ada = venue.table(finished(2), ["Ada", BOTS[0]])
    ada.press("Replay")
    ada["#hands button"].first.wait_for()
    ada.press("Leave the replay")
    result = ada["[data-winner]"].visible.inner_text()
    ada.page.evaluate("window.samePage = true")
    ada["#rematch"].click()
    hand = ada.hand()
    assert CODE not in ada.page.url
    expect(ada["#announcer"]).not_to_contain_text(" win")
    ada.page.go_back()
    expect(ada["#rematch"]).to_have_text("Join the rematch")
    assert ada["[data-winner]"].visible.inner_text() == result
    ada.page.go_forward()
    assert ada.hand() == hand and ada.page.evaluate("window.samePage")
    ada.page.reload()
    assert ada.hand() == hand
