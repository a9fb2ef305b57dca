"""What a phone has to fetch."""

import pytest

from tests.browser.positions import BOTS, asked
from tests.web.device import Device

pytestmark = pytest.mark.slow

FETCHED = """() => performance.getEntriesByType('resource')
    .filter((entry) => entry.name.includes('/assets/'))
    .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""


def test_a_first_visit_to_a_full_table_is_light_and_a_second_uses_the_cache(venue):
    ada = venue.table(asked("defend", players=6), ["Ada", *BOTS])
    ada.hand()
    ada.page.wait_for_load_state("networkidle")
    assert 50_000 < ada.page.evaluate(FETCHED) < 250_000
    ada.page.goto(f"{ada.page.url}?again")
    ada.hand()
    assert ada.page.evaluate(FETCHED) < 10_000


def test_an_invitation_asks_for_all_its_scripts_and_the_rules_at_once(venue):
    venue.serve()
    code = Device(venue.server.url).create(name="Bo")
    ada = venue.visitor(path=f"/t/{code}")
    ada["#sit"].wait_for()
    fetched = ada.page.evaluate("performance.getEntriesByType('resource').map(e => e.toJSON())")
    preloaded = ada["[rel=modulepreload]"].evaluate_all("links => links.map(link => link.href)")
    assert {each["name"] for each in fetched if each["name"].endswith(".js")} == set(preloaded)
    assert [each["initiatorType"] for each in fetched if "/api/rules/" in each["name"]] == ["link"]


def test_only_cards_of_known_rules_have_pictures(venue):
    venue.serve()
    requests = venue.visitor(path="/").page.request
    key = requests.post(f"{venue.server.url}/api/hello").json()["rule_sets"][0]["key"]
    statuses = {
        f"{key}/face.svg?card=Og": 200,
        f"{key}/face.svg?card=Nobody": 404,
        f"{key}/emblem.svg": 404,
        "unknown/face.svg?card=Og": 404,
        "kinds/Unknown.svg": 404,
    }
    for path, status in statuses.items():
        assert requests.get(f"{venue.server.url}/assets/any/{path}").status == status, path
