"""Friends in other cities: through real nginx with TLS, on a bad line, to a server that moves."""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.browser.positions import SHORTEST
from tests.browser.slow_line import SlowLine
from tests.browser.stories import open_lobby, sit_down
from tests.web.proxy import documented_options, nginx, with_nginx
from tests.web.server import Server

pytestmark = [pytest.mark.slow, with_nginx]
NAMES = ("Ada", "Bo", "Cy", "Di")
DELAY = 0.15  # each way
HALFWAY = "() => Number(document.getElementById('deck-size').textContent) <= 16"


def serve_at(name, folder, stack):
    line = stack.enter_context(closing(SlowLine(DELAY)))
    public = f"https://{name}:{line.port}"
    server = stack.enter_context(Server(folder, *documented_options(public), *SHORTEST))
    (proxy_folder := folder.with_name(name)).mkdir()
    line.target = stack.enter_context(nginx(proxy_folder, server))
    return public, server, line


def test_four_browsers_finish_a_game_that_moves_to_a_new_address_halfway(venue, usual_seed):
    everyone = [venue.browser(ignore_https_errors=True) for _ in NAMES]
    ada = everyone[0]
    for player in everyone:
        player.forgiven += ("502",)

    with ExitStack() as stack:
        public, server, line = serve_at("localhost", venue.folder, stack)
        ada.page.goto(public)
        code = open_lobby(ada)
        for player, name in zip(everyone[1:], NAMES[1:], strict=True):
            player.page.goto(ada.page.get_by_label("Link to this table").input_value())
            sit_down(player, name)
        ada.press("Deal the cards")
        assert all(player.hand() for player in everyone)
        line.cut_every(20, first=0.5)
        for player in everyone:
            player.page.evaluate("() => { tapToTheEnd().catch(() => {}) }")
        ada.wait_until(lambda: ada.line.sockets > 1)
        ada.page.wait_for_function(HALFWAY, polling=50, timeout=600_000)
        server.kill()
        assert line.cuts
        left, seat_codes = int(ada["#deck-size"].inner_text()), []
        for player in everyone:
            expect(player[".seat-code"]).to_have_count(0)
            player.press("Show my seat code")
            seat_codes.append(player[".seat-code"].inner_text())
        assert not any(each.replace(" ", "") in server.output for each in seat_codes)

    with ExitStack() as stack:
        public, server, line = serve_at("127.0.0.1", venue.folder, stack)
        for player, name, seat_code in zip(everyone, NAMES, seat_codes, strict=True):
            player.page.goto(f"{public}/t/{code}")
            player.sees("You are watching")
            player.press("Bring my seat")
            player.page.get_by_label("Seat code").fill(seat_code)
            player.press("Take the seat")
            player.sees(name, "#mine")
        assert 0 < int(ada["#deck-size"].inner_text()) <= left
        line.cut_every(20, first=0.5)
        for player in everyone:
            player.start_tapping()
        assert all(player.taps() for player in everyone) and line.cuts
        winners = {player["[data-winner]"].get_attribute("data-winner") for player in everyone}
        assert len(winners) == 1 and server.output.endswith("Press Ctrl-C to stop.\n")
