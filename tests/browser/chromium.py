"""Starting Chromium: the one on PATH, or else Playwright's own."""

import shutil

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1440, "height": 900}


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
    )
