"""Starting Chromium: the one on PATH, or else Playwright's own."""

import shutil

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1440, "height": 900}
_WHOLE = shutil.which("chromium")
# The same engine with no window round it, which takes half the work to open a page.
_SHELL = shutil.which("chromium-headless-shell")
_ARGUMENTS = ["--disable-gpu", "--disable-quic"]
# Optimising all of Pyodide takes longer than most tests run it for. This does just the hottest.
SPARINGLY = "--js-flags=--wasm-tiering-budget=500000000"


def launch(playwright, *arguments):
    return playwright.chromium.launch(
        executable_path=_SHELL or _WHOLE, args=[*_ARGUMENTS, *arguments]
    )


def launch_with_profile(browser_type, folder, **options):
    """One context of the whole browser, whose settings and storage are in the folder."""
    return browser_type.launch_persistent_context(
        folder, channel="chromium", executable_path=_WHOLE, args=_ARGUMENTS, **options
    )
