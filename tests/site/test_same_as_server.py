"""What must come out the same wherever it is played. Tests marked `shared` hold the rest."""

import json
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.venue import Venue
from tests.site.built import built
from timebandits import load_rules

pytestmark = pytest.mark.slow

RAIDERS = Path(__file__).parents[2] / "examples/raiders/raiders.toml"
# The first move in sight would depend on the size of the screen.
ALWAYS_THE_LAST_OFFER = """async (isSite) => {
  const latest = () => (isSite ? window.latest : sockets.at(-1).latest).game;
  const { send } = await import(document.querySelector("[href$='board/socket.js'][rel^=mod]").href);
  for (let answered; latest().board.winner === null; await new Promise(requestAnimationFrame)) {
    const { ask, version } = latest().you;
    if (ask && version !== answered) send("answer", { version, offer: ask.offers.length - 1 });
    if (ask) answered = version;
  }
}"""


def todays_heist(venue, is_site):
    venue.coached = False
    venue.serve()
    ada = venue.visitor(path="/")
    ada["#daily"].click()
    ada.hand()
    ada.page.evaluate(ALWAYS_THE_LAST_OFFER, is_site)
    with ada.page.expect_download() as download:
        ada.press("Download")
    result = ada["#daily-result textarea"].input_value()
    ada.page.close()
    return result, json.loads(download.value.path().read_bytes())


def test_a_days_deal_plays_out_alike_on_the_site_and_the_server(site, chromium, tmp_path):
    today = datetime.now(UTC).date()
    with ExitStack() as cleanup:
        on_server = todays_heist(Venue(chromium, tmp_path / "data", cleanup), is_site=False)
    on_site = todays_heist(site, is_site=True)
    if datetime.now(UTC).date() != today:
        pytest.skip("midnight came between the two games")
    assert on_site == on_server
    assert len(on_site[1]["moves"]) > 50


def test_a_designers_cards_have_their_pictures(site):
    site.host.files = built(load_rules(RAIDERS))
    ada = site.visitor(path="/")
    ada.press("See every card")
    ada["#sheet summary"].first.wait_for()
    for kind in ada["#sheet summary"].all():
        kind.click()
    expect(ada["#sheet .face image[href^='data:image/png']"].first).to_be_attached()
