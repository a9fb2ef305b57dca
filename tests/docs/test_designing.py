import re

import pdfplumber
import pytest

from tests.docs.following import output_of, steps
from tests.web.device import Device
from tests.web.server import Server


@pytest.mark.slow
def test_an_idea_becomes_a_report_a_game_and_a_deck(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    measure, serve, print_deck = steps("designing.md", tmp_path)

    table = output_of(measure, tmp_path)
    assert re.search(r"First over last .* -\d+\.\d ±\S+ +\*", table)
    assert "Crown Jewels" in (tmp_path / "latecomers.html").read_text(encoding="utf-8")

    assert serve[:3] == ["-m", "timebandits", "serve"]
    with Server(tmp_path / "games", *serve[3:]) as server:
        device = Device(server.url)
        device.hello()
        code = device.create(bots=["normal"] * 3, start=True)
        with device.open(code) as tab:
            tab.play_to_the_end()
        assert b"Crown Jewels" in device.get(f"/api/tables/{code}/record").body

    output_of(print_deck, tmp_path)
    with pdfplumber.open(tmp_path / "latecomers.pdf") as pdf:
        printed = "".join(letter["text"] for page in pdf.pages for letter in page.chars)
    assert "CrownJewels" in "".join(printed.split())
    assert "latestinturnorder" in "".join(printed.split())
