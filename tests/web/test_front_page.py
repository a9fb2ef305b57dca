"""The three cards on the front page."""

import pytest

from timebandits.art import light_face_svg
from timebandits.engine import CARDS, Kind
from timebandits.engine.rules.data import rules_from_data
from timebandits.web.page import html

LOCATIONS = sorted({card.name for card in CARDS if card.kind is Kind.LOCATION})


@pytest.mark.parametrize(
    ("house_rules", "shown"),
    [
        ({"change": [{"card": "Kings Ransom", "name": "Crown", "value": 3}]}, "Crown"),
        ({"remove": [name for name in LOCATIONS if name != "Ancient Egypt"]}, "Ancient Egypt"),
    ],
)
def test_they_are_as_the_hosts_usual_rules_have_them(house_rules, shown):
    rules = rules_from_data(house_rules)
    card = next(card for card in rules.cards if card.name == shown)
    assert light_face_svg(card, rules) in html("front", "", "", rules=rules)
