"""The site as the tests play it: built once, with bots that do not pause."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

from timebandits.engine import PUBLISHED
from timebandits.site.build.friends import Friends
from timebandits.site.build.release import release

BROKER_PORT, TURN_PORT = 9000, 3478  # in the network that tests/site/network.py makes
BROKER, RELAY = f"http://127.0.0.1:{BROKER_PORT}", f"turn:ada:p%40ss@192.0.2.1:{TURN_PORT}"
FRIENDS = Friends.using(BROKER, [RELAY])


@cache
def built(rules=PUBLISHED):
    with ThreadPoolExecutor() as thread:  # this thread's event loop may be Playwright's
        return thread.submit(release, rules, 0.0, friends=FRIENDS).result()


def named(files, name):
    (path,) = (path for path in files if path.rpartition("/")[2] == name)
    return path
