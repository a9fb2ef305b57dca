"""How long the workshop keeps a designer waiting, in Chromium.

python -m benchmarks.workshop

It measures one new card on Classic, and then the same beside Legends and 15 more invented cards,
all with photographs. The clock is the page's own. A card's true worth is taken from `simulate` on
other deals. It prints the figures of docs/benchmarks.md.
"""

import argparse
import re
from dataclasses import replace
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.everything.trial import photograph
from tests.browser.chromium import PHONE, launch
from tests.site.static_host import StaticHost
from tests.workshop.visiting import add_effect, choose_picture
from timebandits.engine import PRESETS, PUBLISHED
from timebandits.expansions.writing import write_expansion
from timebandits.lab import simulate
from timebandits.site.build.release import release

NAME = "The Highwayman of Hounslow Heath"
IN_PAGE = """
// From a key's press to the frame after the face has changed.
window.faceTimes = [];
window.verdicts = [];
let pressed = 0, changed = 0;
addEventListener("keydown", (event) => { pressed = event.timeStamp }, true);
addEventListener("input", (event) => { changed = event.timeStamp; verdicts = [] }, true);
const watch = (id, then) =>
  new MutationObserver(then).observe(document.getElementById(id), { childList: true });
watch("bench-face", () => {
  const since = pressed;
  pressed = 0;
  const note = () => faceTimes.push(performance.now() - since);
  if (since) requestAnimationFrame(() => setTimeout(note));
});
watch("verdict-text", () => {
  const text = document.getElementById("verdict-text").textContent;
  const { mark } = document.getElementById("verdict-mark").dataset;
  if (text) verdicts.push([(performance.now() - changed) / 1000, mark, text]);
  else verdicts = [];
});
"""


def large_deck():
    cards = [
        {"name": f"Invention {n}", "kind": "Character", "ability": {"pay": n, "rivals_discard": 1}}
        for n in range(1, 16)
    ]
    legends = PRESETS["legends"]
    pictures = {card["name"]: photograph(640, n) for n, card in enumerate(cards)}
    return replace(legends, name="Large", add=[*legends.add, *cards], pictures=pictures)


def true_worth(start, price, games):
    card = {"name": NAME, "kind": "Character", "ability": {"pay": price, "rob": 1}}
    (result,) = simulate(
        replace(start, add=[*start.add, card]), players=4, games=games, seed=2
    ).results
    return result.figures[f"worth.{NAME}"]


def margin_in(text):
    return float(re.search(r"±([\d.]+)", text)[1])


def measure(page, start, games):
    file = {"name": "it.bandits", "mimeType": "application/zip", "buffer": write_expansion(start)}
    page.set_input_files("#expansion-file", file)
    page.get_by_role("button", name="New card").click()
    page.wait_for_selector("#field-name")
    choose_picture(page, photograph(1600))
    page.keyboard.press("Escape")
    page.wait_for_selector("#verdict-gauge:not(.stale)")
    page.evaluate(IN_PAGE)

    add_effect(page, "Rob a rival")  # so that the bots play while the name is typed
    page.locator("#field-name").select_text()
    page.keyboard.type(NAME, delay=150)
    times = page.evaluate("faceTimes")
    print(f"  The face, after a key: median {median(times):.0f} ms, slowest {max(times):.0f} ms")

    page.wait_for_timeout(1000)  # for the name to be taken up
    page.select_option("#field-pay", "3")
    # As one check, since a late verdict on the last price is cleared again.
    page.wait_for_function("() => verdicts.length && !document.body.innerText.includes('so far')")
    verdicts = page.evaluate("verdicts")
    seconds, mark, text = verdicts[0]
    print(f"  The first verdict: {seconds:.1f} s ({mark}: {text})")
    seconds, _, text = next(each for each in verdicts if margin_in(each[2]) <= 1)
    truth = true_worth(start, 3, games)
    print(f"  A margin of one point: {seconds:.1f} s ({text})")
    print(f"  The truth: {100 * truth.value:+.1f} ±{100 * truth.reach:.1f}")

    page.get_by_role("button", name="Find a fair price").click()
    began = page.evaluate("performance.now()")
    page.wait_for_selector(".prices[aria-busy=false]")
    print(f"  A fair price: {(page.evaluate('performance.now()') - began) / 1000:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400_000, help="for the true worth")
    games = parser.parse_args().games
    with StaticHost(release(PUBLISHED)) as host, sync_playwright() as playwright:
        browser = launch(playwright)
        for name, start in (("Classic", PUBLISHED), ("Legends and 15 more", large_deck())):
            print(name)
            with browser.new_context(viewport=PHONE, service_workers="block") as context:
                context.set_default_timeout(120_000)
                page = context.new_page()
                page.goto(host.url + "workshop.html")
                measure(page, start, games)


if __name__ == "__main__":
    main()
