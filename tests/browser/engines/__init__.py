"""Firefox and WebKitGTK as Debian builds them, which Playwright cannot drive.

with ENGINES["firefox"](scratch_folder) as browser:
    play_a_whole_game(browser, url_of_the_front_page)
"""

from tests.browser.engines.firefox import firefox
from tests.browser.engines.journey import play_a_whole_game
from tests.browser.engines.webkit import webkit

ENGINES = {"firefox": firefox, "webkit": webkit}

__all__ = ["ENGINES", "play_a_whole_game"]
