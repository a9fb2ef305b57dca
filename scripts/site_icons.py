"""Draw the site's home-screen icons from the page's icon.svg. Needs Chromium."""

import shutil

from playwright.sync_api import sync_playwright

from timebandits.site.build.pages import OWN
from timebandits.web.page import STATIC

# A phone may cut an icon to a circle, so the picture keeps to the middle.
STYLE = "body { margin: 0; background: #14224d } svg { position: fixed; inset: 12%; width: 76% }"

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f"<style>{STYLE}</style>{(STATIC / 'icon.svg').read_text('utf-8')}")
        page.screenshot(path=OWN / "top" / f"icon-{size}.png")
