"""The site's size and waiting times, in Chromium, over a slow line.

python -m benchmarks.site_speed [--runs 3] [--mbit 9] [--ms 60]

The host is on loopback, speaks HTTP/1.1 and gzips. All of its answers share one line of the given
speed, and each waits one round trip. Each run has a new profile. The clock is the page's own.
"""

import argparse
import os
import time
from collections import defaultdict
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock

from playwright.sync_api import sync_playwright

from tests.browser.chromium import PHONE, launch_with_profile
from tests.browser.visitor import MOVE
from tests.site.static_host import StaticHost, gzipped
from timebandits.engine import PUBLISHED
from timebandits.site.build.release import release

PACKET = 16_384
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
      document.body.toggleAttribute("data-hint-came", type === "hint");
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
if (!location.search) window.start = seen("#play-now:enabled").then(async (usable) => {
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


def arrive(profile, host, visit):
    page = profile.new_page()
    page.goto(host.url, wait_until="commit")
    page.wait_for_function("() => window.start")
    names = ("front page usable", "hand dealt", "own first move offered")
    times = zip(names, page.evaluate("start"), strict=True)
    return page, {f"{visit}: {name} (s)": ms / 1000 for name, ms in times}


def browser(playwright, folder):
    profile = launch_with_profile(playwright.chromium, folder, viewport=PHONE)
    profile.set_default_timeout(180_000)
    profile.add_init_script(IN_PAGE)
    return profile


def one_run(playwright, host):
    host.sent = 0
    with TemporaryDirectory() as folder:
        with browser(playwright, folder) as profile:
            page, found = arrive(profile, host, "first visit")
            found["fetched before the first move (MB)"] = host.sent / 1e6
            (found["hint asked at once, while the coach loads (s)"],) = waited(
                page, "#hint", HINTED
            )
            page.wait_for_function("() => navigator.serviceWorker.controller")
            found["fetched in all (MB)"] = host.sent / 1e6
        with browser(playwright, folder) as profile:
            page, second = arrive(profile, host, "second visit")
            return found | second | play(page)


def play(page):
    """Takes the first move in sight, and asks for a hint at every fifth."""
    hints, moves = [], 0
    page.evaluate("longestTask = 0")
    while not page.locator(f"{MOVE}, [data-winner]").first.get_attribute("data-winner"):
        moves += 1
        if moves % 5 == 0 and page.locator("#hint:enabled").is_visible():
            hints += waited(page, "#hint", HINTED)
        page.locator(MOVE).first.click()
    graph, slips = waited(page, "#result [href='#review']", ".plot polyline", SLIPS)
    taps = page.evaluate("tapTimes")
    return {
        "tap, median (ms)": median(taps),
        "tap, slowest (ms)": max(taps),
        "hint, slowest (s)": max(hints),
        "review's graph (s)": graph,
        "review's slips (s)": slips,
        "longest task on the page's thread (ms)": page.evaluate("longestTask"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--mbit", type=float, default=9)
    parser.add_argument("--ms", type=float, default=60)
    options = parser.parse_args()
    figures = defaultdict(list)
    host = SlowHost(release(PUBLISHED), options.mbit, options.ms)
    with host, sync_playwright() as playwright:
        for _ in range(options.runs):
            for name, value in one_run(playwright, host).items():
                figures[name].append(value)
    print(f"{'':50} {'median':>8} {'worst':>8}")
    for name, values in figures.items():
        print(f"{name:50} {median(values):8.2f} {max(values):8.2f}")
    print(f"Load average over 5 minutes: {os.getloadavg()[1]:.1f}, on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
