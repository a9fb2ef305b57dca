"""Starting Chromium: the one on PATH, or else Playwright's own."""

import shutil

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1440, "height": 900}
_HOW = {"executable_path": shutil.which("chromium"), "args": ["--disable-gpu", "--disable-quic"]}


def launch(playwright):
    return playwright.chromium.launch(**_HOW)


def launch_with_profile(browser_type, folder, **options):
    """One context, whose settings and storage are in the folder."""
    return browser_type.launch_persistent_context(folder, **_HOW, **options)
