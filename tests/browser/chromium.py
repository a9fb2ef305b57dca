"""Starting Chromium: the one on PATH, or else Playwright's own."""

import shutil
from contextlib import ExitStack
from functools import cache

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1440, "height": 900}
_WHOLE = shutil.which("chromium")
# The same engine with no window round it, which takes half the work to open a page.
_SHELL = shutil.which("chromium-headless-shell")
_ARGUMENTS = ["--disable-gpu", "--disable-quic"]
# Optimising code takes longer than a test runs it for, and nobody hears the chime or counts frames.
SPARINGLY = (
    "--js-flags=--liftoff-only --wasm-lazy-validation --no-maglev --no-turbofan",
    "--disable-audio-output",
    "--fake-vsync-rate=30",
)
# With no memory for pixels, a page is laid out and can be pressed as ever, but stays blank.
UNPAINTED = "--force-gpu-mem-available-mb=0"

shared = ExitStack()  # Playwright, and all that one browser test leaves running for the next


def launch(playwright, *arguments):
    return playwright.chromium.launch(
        executable_path=_SHELL or _WHOLE, args=[*_ARGUMENTS, *arguments]
    )


@cache
def _playwright():
    from playwright.sync_api import sync_playwright  # an installed wheel is tested without it

    shared.callback(_playwright.cache_clear)
    shared.callback(launched.cache_clear)
    return shared.enter_context(sync_playwright())


@cache
def launched(painted):
    return launch(_playwright(), *SPARINGLY, *([] if painted else [UNPAINTED]))


def launch_with_profile(browser_type, folder, *arguments, **options):
    """One context of the whole browser, whose settings and storage are in the folder."""
    return browser_type.launch_persistent_context(
        folder,
        channel="chromium",
        executable_path=_WHOLE,
        args=[*_ARGUMENTS, *arguments],
        **options,
    )
