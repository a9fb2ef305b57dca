"""The site's size and waiting times, in Chromium, over a slow line.

python -m benchmarks.site_speed [--runs 3] [--mbit 9] [--ms 60] [--rules RULES] [--think 0]

The host is on loopback, speaks HTTP/1.1 and gzips. All of its answers share one line of the given
speed, and each waits one round trip. Each run has a new profile. The clock is the page's own.
It prints the table of docs/site.md: the median of the runs.
"""

import argparse
import os
import time
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock

from playwright.sync_api import sync_playwright

from tests.browser.chromium import PHONE, launch_with_profile
from tests.browser.positions import BOTS, finished
from tests.browser.visitor import MOVE
from tests.site.static_host import StaticHost, gzipped
from timebandits import load_rules
from timebandits.engine.record import Participant, Record, write_record
from timebandits.site.build.release import release

PACKET = 16_384
FIRST, SECOND = "First visit", "Second visit"
HINTED = "body[data-hint-came]"
SLIPS = "#slips :is(.slips, p:not(.thinking))"
IN_PAGE = """
window.seen = (selector) => new Promise((resolve) => {
  const look = () =>
    document.querySelector(selector) && resolve(performance.now(), watch.disconnect());
  const watch = new MutationObserver(look);
  watch.observe(document, { subtree: true, childList: true, attributes: true });
  look();
});
window.longestTask = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) longestTask = Math.max(longestTask, task.duration);
}).observe({ type: "longtask" });

// From a press to the frame after the table's answer, which is stored by then.
window.tapTimes = [];
let pressed = 0;
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const type = data.name === "deliver" && JSON.parse(data.values[1]).type;
      if (type === "hint") document.body.toggleAttribute("data-hint-came", true);
      if (!pressed || type !== "game") return;
      const since = pressed;
      pressed = 0;
      requestAnimationFrame(() => setTimeout(() => tapTimes.push(performance.now() - since)));
    });
  }
  postMessage(message) {
    if (message.values?.[2]?.startsWith?.('{"type":"answer"')) pressed = window.clicked;
    super.postMessage(message);
  }
};
addEventListener("click", (event) => { window.clicked = event.timeStamp }, true);
if (location.hash === "#play") window.start = seen("#play-now:enabled").then(async (usable) => {
  document.getElementById("play-now").click();
  return [usable, await seen("[data-hand]"), await seen("[data-move]:enabled")];
});
"""


class SlowHost(StaticHost):
    def __init__(self, files, mbit, ms):
        super().__init__(files)
        self.sent = 0
        self._rate, self._trip = mbit * 1e6 / 8, ms / 1000
        self._free_at, self._line = 0.0, Lock()
        for data in files.values():
            gzipped(data)

    def encoded(self, data):
        time.sleep(self._trip)
        return {"Content-Encoding": "gzip", "Cache-Control": "max-age=600"}, gzipped(data)

    def send(self, stream, body):
        for start in range(0, len(body), PACKET):
            packet = body[start : start + PACKET]
            with self._line:
                # A late wake-up of this thread is no fault of the line's.
                due = max(self._free_at, time.monotonic() - 0.01) + len(packet) / self._rate
                self._free_at = due
                self.sent += len(packet)
            time.sleep(max(0, due - time.monotonic()))
            stream.write(packet)


def waited(page, press, *selectors):
    """Seconds from a press until each of these is in the page."""
    page.evaluate("document.body.removeAttribute('data-hint-came')")
    page.evaluate("(all) => { window.waiting = Promise.all(all.map(seen)) }", selectors)
    page.click(press)
    return [ms / 1000 for ms in page.evaluate("async () => (await waiting).map(t => t - clicked)")]


def arrive(profile, host):
    """Presses Play now as soon as it can, and Hint as soon as it can after that."""
    page, host.sent = profile.new_page(), 0
    page.goto(f"{host.url}#play", wait_until="commit")
    page.wait_for_function("() => window.start")
    usable, dealt, asked = (ms / 1000 for ms in page.evaluate("start"))
    return page, {
        "The front page is usable, s": usable,
        "The hand is dealt, s": dealt,
        "Your own first move is on offer, s": asked,
        "Fetched by then, MB": host.sent / 1e6,
        "A hint asked for at once, s": waited(page, "#hint", HINTED)[0],
    }


def browser(playwright, folder):
    profile = launch_with_profile(playwright.chromium, folder, viewport=PHONE)
    profile.set_default_timeout(180_000)
    profile.add_init_script(IN_PAGE)
    return profile


def one_run(playwright, host, think):
    with TemporaryDirectory() as folder:
        with browser(playwright, folder) as profile:
            page, first = arrive(profile, host)
            page.wait_for_function("() => navigator.serviceWorker.controller")
        with browser(playwright, folder) as profile:
            page, second = arrive(profile, host)
            second |= play(page, think) | review(page, "of the game just played")
            second["The page's longest task in that game, ms"] = page.evaluate("longestTask")
            page.goto(page.url.partition("#")[0])
            second |= review(page, "after a reload")
        with browser(playwright, folder) as profile:
            second |= review(open_record(profile, host), "of a record from a file")
    return {FIRST: first, SECOND: second}


def play(page, think):
    """Takes the first move in sight after so many seconds, and a hint at every fifth."""
    hints, moves = [], 0
    page.evaluate("longestTask = 0")
    while not page.locator(f"{MOVE}, [data-winner]").first.get_attribute("data-winner"):
        moves += 1
        time.sleep(think)
        if moves % 5 == 0 and page.locator("#hint:enabled").is_visible():
            hints += waited(page, "#hint", HINTED)
        page.locator(MOVE).first.click()
    taps = page.evaluate("tapTimes")
    return {
        "The slowest later hint, s": max(hints),
        "From a tap to its result: the median, ms": median(taps),
        "From a tap to its result: the slowest, ms": max(taps),
    }


def review(page, which):
    graph, slips = waited(page, "#result [href='#review']", ".plot polyline", SLIPS)
    return {f"The graph {which}, s": graph, f"The slips {which}, s": slips}


def open_record(profile, host):
    """Of `Game(4, seed=0)` under the published rules, played by `easy`."""
    seats = (Participant("Ada"), *(Participant(*bot) for bot in BOTS[:3]))
    record = write_record(Record(finished(4), seats))
    page = profile.new_page()
    page.goto(host.url, wait_until="load")
    page.set_input_files("#file", {"name": "game.json", "mimeType": "", "buffer": record})
    return page


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--mbit", type=float, default=9)
    parser.add_argument("--ms", type=float, default=60)
    parser.add_argument("--rules", type=load_rules, default="published")
    parser.add_argument("--think", type=float, default=0, help="seconds before each tap")
    options = parser.parse_args()
    host = SlowHost(release(options.rules), options.mbit, options.ms)
    with host, sync_playwright() as playwright:
        runs = [one_run(playwright, host, options.think) for _ in range(options.runs)]

    def cell(visit, row):
        found = [run[visit][row] for run in runs if row in run[visit]]
        return f"{median(found):.{0 if row.endswith(', ms') else 1}f}" if found else ""

    print(f"| Wait | {FIRST} | {SECOND} |\n|---|---|---|")
    for row in runs[0][SECOND]:
        print(f"| {row} | {cell(FIRST, row)} | {cell(SECOND, row)} |")
    print(f"\nLoad average over 5 minutes: {os.getloadavg()[1]:.1f}, on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
