"""The site's waiting times and memory in Chromium, and how far `hard` searches there.

python -m benchmarks.site_speed [PART ...] [--runs 3] [--mbit 9] [--ms 60] [--think 0]

The parts are published, legends, raiders, long, memory and hard; without one, all are measured.
The host is on loopback, speaks HTTP/1.1 and gzips. All of its answers share one line of the given
speed, and each waits one round trip. Each run has a new profile. The clock is the page's own.
It prints the figures of docs/benchmarks.md: the median of the runs.
"""

import argparse
import inspect
import json
import os
import sys
import time
from contextlib import suppress
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock, Thread

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.everything.trial import finished_game, longest_rules
from tests.browser.chromium import PHONE, launch_with_profile
from tests.browser.positions import BOTS
from tests.browser.visitor import CLOSE_BRIEFINGS
from tests.engine.expansions import RAIDERS
from tests.site.in_node import in_node
from tests.site.static_host import StaticHost, gzipped
from timebandits.engine import PRESETS, PUBLISHED
from timebandits.engine.record import Participant, Record, write_record
from timebandits.engine.rules.data import rules_to_data
from timebandits.site.build.release import release

RULES = {"published": PUBLISHED, "legends": PRESETS["legends"], "raiders": RAIDERS}
PACKET = 16_384
MOVE = "#offers .offer:enabled:visible"  # those with a warning too, since all may have one
HINTED = "body[data-hint-came]"
SLIPS = "#slips :is(.slips, p:not(.thinking))"
# Playwright would take a minute over each game.
KEEP_TAPPING = """() => void setInterval(() =>
  document.querySelector("#offers .offer:enabled")?.click(), 50)"""
IN_PAGE = """
window.seen = (selector) => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error(`Waited in vain for ${selector}`)), 60_000);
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
window.reviews = 0;
let pressed = 0;
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const type = data.name === "deliver" && JSON.parse(data.values[1]).type;
      if (type === "hint") document.body.toggleAttribute("data-hint-came", true);
      if (type === "review") reviews++;
      if (!pressed || type !== "game") return;
      const since = pressed;
      pressed = 0;
      requestAnimationFrame(() => setTimeout(() => tapTimes.push(performance.now() - since)));
    });
  }
  postMessage(message) {
    if (message.values?.[2]?.includes?.('"type":"answer"')) pressed = window.clicked;
    super.postMessage(message);
  }
};
addEventListener("click", (event) => { window.clicked = event.timeStamp }, true);
if (location.hash === "#play") window.start = seen("#play-now:enabled").then(async (usable) => {
  document.getElementById("play-now").click();
  return [usable, await seen("[data-hand]"), await seen("#offers .offer:enabled")];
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


def arrive(profile, host, visit):
    """Presses Play now as soon as it can, and Hint as soon as it can after that."""
    page, host.sent = profile.new_page(), 0
    page.goto(f"{host.url}#play", wait_until="commit")
    page.wait_for_function("() => window.start")
    usable, dealt, asked = (ms / 1000 for ms in page.evaluate("start"))
    return page, {
        f"{visit}: the front page is usable, s": usable,
        f"{visit}: the hand is dealt, s": dealt,
        f"{visit}: your first move is on offer, s": asked,
        f"{visit}: fetched by then, MB": host.sent / 1e6,
        f"{visit}: a hint asked for at once, s": waited(page, "#hint", HINTED)[0],
    }


def browser(playwright, folder):
    profile = launch_with_profile(playwright.chromium, folder, viewport=PHONE)
    profile.set_default_timeout(60_000)
    profile.add_init_script(IN_PAGE)
    profile.add_init_script(path=CLOSE_BRIEFINGS)
    return profile


def two_visits(playwright, host, think):
    with TemporaryDirectory() as folder:
        with browser(playwright, folder) as profile:
            page, first = arrive(profile, host, "First visit")
            page.wait_for_function("() => navigator.serviceWorker.controller")
        with browser(playwright, folder) as profile:
            page, second = arrive(profile, host, "Second visit")
            second |= play(page, think) | review(page, "of the game just played")
            second["The page's longest task in that game, ms"] = page.evaluate("longestTask")
            page.goto(page.url.partition("#")[0], wait_until="commit")
            return first | second | review(page, "after a reload")


def play(page, think):
    """Takes the first move in sight after so many seconds, and a hint at every fifth."""
    hints, moves = [], 0
    page.evaluate("longestTask = 0")
    while not page.locator(f"{MOVE}, [data-winner]:visible").first.get_attribute("data-winner"):
        moves += 1
        time.sleep(think)
        if moves % 5 == 0 and page.locator("#hint:enabled").is_visible():
            hints += waited(page, "#hint", HINTED)
        page.locator(MOVE).first.click()
    taps = page.evaluate("tapTimes")
    return {
        "The slowest later hint, s": max(hints, default=0),
        "From a tap to its result: the median, ms": median(taps),
        "From a tap to its result: the slowest, ms": max(taps),
    }


def review(page, which):
    graph, slips = waited(page, "#result [href='#review']", ".plot polyline", SLIPS)
    return {f"The graph {which}, s": graph, f"The slips {which}, s": slips}


def long_review(playwright, host, _):
    """Of six bots' game with the largest deck that house rules allow, opened from a file."""
    game = finished_game(6, 0, longest_rules())
    seats = (Participant("Ada"), *(Participant(*bot) for bot in BOTS[:5]))
    file = {"name": "game.json", "mimeType": "", "buffer": write_record(Record(game, seats))}
    with TemporaryDirectory() as folder, browser(playwright, folder) as profile:
        page = profile.new_page()
        page.goto(host.url)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        page.set_input_files("#file", file)
        return review(page, f"of a game of {len(game.moves):,} moves")


def memory(playwright, host, _):
    """The peak of the tab's process, which holds its workers too. Linux only."""
    peaks = {"resident": 0, "not counting the browser's own program": 0}

    def watch(tab):
        with suppress(psutil.Error):
            while True:
                now = tab.memory_info()
                for row, size in zip(peaks, (now.rss, now.rss - now.shared), strict=True):
                    peaks[row] = max(peaks[row], size // 10**6)
                time.sleep(0.1)

    with TemporaryDirectory() as folder, browser(playwright, folder) as profile:
        page, _ = arrive(profile, host, "")
        processes = psutil.Process().children(recursive=True)
        tabs = (each for each in processes if "--type=renderer" in " ".join(each.cmdline()))
        Thread(target=watch, args=[max(tabs, key=lambda tab: tab.memory_info().rss)]).start()
        page.evaluate(KEEP_TAPPING)
        for game in range(10):
            if game:
                page.click("#review [href='#result']")
                page.click("#rematch")
                page.wait_for_selector("[data-winner]", state="hidden")
            page.wait_for_selector("[data-winner]", timeout=180_000)
            page.click("#result [href='#review']")
            page.wait_for_function("(game) => reviews > game", arg=game)
            print(f"After game {game + 1}, the peaks are {[*peaks.values()]}", file=sys.stderr)
    return {f"The tab through ten games: {row}, MB": size for row, size in peaks.items()}


def deals_searched(rule_data, clock=time.process_time):
    """By `hard` in its usual time, at every fifth move of a game. It also runs in Pyodide.

    Its clock counts CPU time, so that other work on the computer does not change the figure.
    """
    from types import SimpleNamespace

    from timebandits import Game, make_bot
    from timebandits.bots import hard
    from timebandits.bots.search import Search
    from timebandits.engine.rules.data import rules_from_data

    hard.time = SimpleNamespace(perf_counter=clock)
    imagine, deals = Search.imagine, []
    Search.imagine = lambda search: deals.append(1) or imagine(search)
    game, normal = Game(4, seed=0, rules=rules_from_data(rule_data)), make_bot("normal", 0)
    while not game.is_over:
        view = game.view(game.to_move)
        if len(game.moves) % 5 == 0:
            make_bot("hard", 0).choose(view)
        game.play(normal.choose(view))
    Search.imagine = imagine
    return len(deals)


def hard():
    """The site's Python runs under Node.js here, which has Chromium's WebAssembly compiler."""
    every = json.loads(json.dumps([rules_to_data(rules) for rules in RULES.values()]))
    script = (
        f"import js, time\n{inspect.getsource(deals_searched)}"
        "clock = lambda: sum(js.process.cpuUsage().to_py().values()) / 1e6\n"
        f"print([deals_searched(each, clock) for each in {every!r}])"
    )
    found = zip(RULES, json.loads(in_node(script)), map(deals_searched, every), strict=True)
    return {f"hard's deals against a server's, {name}, %": 100 * a / b for name, a, b in found}


def main():
    parts = {name: (two_visits, rules) for name, rules in RULES.items()}
    parts |= {"long": (long_review, PUBLISHED), "memory": (memory, PUBLISHED)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=[*parts, "hard"])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--mbit", type=float, default=9)
    parser.add_argument("--ms", type=float, default=60)
    parser.add_argument("--think", type=float, default=0, help="seconds before each tap")
    options = parser.parse_args()
    for part in options.parts:
        if part == "hard":
            runs = [hard() for _ in range(options.runs)]
        else:
            measure, rules = parts[part]
            # Only the visits have the bots' pauses in their times.
            files = release(rules, pace=float(measure is two_visits))
            with SlowHost(files, options.mbit, options.ms) as host, sync_playwright() as playwright:
                runs = [measure(playwright, host, options.think) for _ in range(options.runs)]
        print(f"\n| {part} | Median | Runs |\n|---|---|---|")
        for row in runs[0]:
            found = [run[row] for run in runs]
            middle, *each = (f"{figure:.3g}" for figure in (median(found), *found))
            print(f"| {row} | {middle} | {', '.join(each)} |", flush=True)
    print(f"\nLoad average over a minute: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
