"""How long the site takes to import an export, in Chromium.

python -m benchmarks.site_import [--games 200 2000]

Each is a finished day's heist, on a day of its own. Each size has a new profile.
"""

import argparse
import time
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch_with_profile
from tests.site.built import built
from tests.site.shelf import Browser, heist
from tests.site.static_host import StaticHost
from timebandits.site.browser.merge import free_code

TOLD = "words => document.getElementById('file-news').textContent.includes(words)"


def export(games):
    browser = Browser()
    for number in range(games):
        match = heist(day=(date(2020, 1, 1) + timedelta(number)).isoformat())
        browser.played(free_code(match, browser.shelf), match)
    return browser.export()


def seconds_to_open(page, file, until):
    """From a disk, since Playwright takes seconds to hand over so many bytes."""
    start = time.perf_counter()
    page.set_input_files("#file", file)
    page.wait_for_function(TOLD, arg=until, polling=10, timeout=120_000)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, nargs="+", default=[200, 2000])
    exports = {games: export(games) for games in parser.parse_args().games}
    with StaticHost(built()) as host, sync_playwright() as playwright:
        for games, data in exports.items():
            with (
                TemporaryDirectory() as folder,
                launch_with_profile(playwright.chromium, folder) as profile,
            ):
                profile.add_init_script("delete Navigator.prototype.serviceWorker")
                page = profile.new_page()
                page.goto(host.url)
                file = Path(folder, "games.json")
                file.write_bytes(b" ")
                seconds_to_open(page, file, "it is empty")  # Python runs
                file.write_bytes(data)
                first = seconds_to_open(page, file, f"Imported {games:,} game")
                again = seconds_to_open(page, file, "Imported no games")
                print(f"{games} games: {first:.1f} s, and {again:.1f} s when they are here already")


if __name__ == "__main__":
    main()
