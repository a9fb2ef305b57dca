import re

import pytest
from PIL import Image

from tests.docs.following import output_of, steps, with_options
from tests.printing.reading import card_texts, pages_of
from tests.web.device import Device
from tests.web.server import Server
from timebandits import load_rules


@pytest.mark.slow
@pytest.mark.parametrize("is_short", [True, pytest.param(False, marks=pytest.mark.release)])
def test_an_invented_card_is_measured_tuned_played_and_ordered(tmp_path, monkeypatch, is_short):
    monkeypatch.chdir(tmp_path)
    measure, tune, serve, print_new, export = steps("designing.md", tmp_path)
    if is_short:
        measure, tune = (with_options(it, {"--games": "1500"}) for it in (measure, tune))
        export.append("--only-new")

    table = output_of(measure, tmp_path)
    assert re.search(r"Changes of lead .* \+\d+\.\d+ ±\S+ +\*", table)
    highwayman, kevin = (re.search(rf"{it} +\+(\S+)", table)[1] for it in ("Highwayman", "Kevin"))
    assert float(highwayman) > 2 * float(kevin)
    assert "Highwayman" in (tmp_path / "highway.html").read_text(encoding="utf-8")

    verdicts = output_of(tune, tmp_path).partition("fresh deals")[2]
    assert len(re.findall(r" met\b", verdicts)) == 3
    assert "Worth of Highwayman" in (tmp_path / "sweep.html").read_text(encoding="utf-8")
    (card,) = load_rules("tuned.toml").add

    assert serve[:3] == ["-m", "timebandits", "serve"]
    with Server(tmp_path / "games", *serve[3:]) as server:
        device = Device(server.url)
        device.hello()
        code = device.create(bots=["normal"] * 3, start=True)
        with device.open(code) as tab:
            tab.play_to_the_end()
        assert b"Highwayman" in device.get(f"/api/tables/{code}/record").body

    output_of(print_new, tmp_path)
    *printed, changes = card_texts(pages_of((tmp_path / "highwaymen.pdf").read_bytes()))
    assert [f"pay{card.ability.pay}cards" in text for text in printed] == [True] * card.copies
    assert "Keepatmost" in changes and "markedHighway" in changes

    output_of(export, tmp_path)
    order = list((tmp_path / "order").iterdir())
    assert len(order) == (1 if is_short else 83) + card.copies + 1  # what changes, or the deck
    assert sum("highwayman" in path.name for path in order) == card.copies
    assert {Image.open(path).size for path in order} == {(822, 1122)}
