"""The site as the tests play it: built once, with bots that do not pause."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

from timebandits.engine import PUBLISHED
from timebandits.site.build.release import release


@cache
def built(rules=PUBLISHED):
    with ThreadPoolExecutor() as thread:  # this thread's event loop may be Playwright's
        return thread.submit(release, rules, 0.0).result()


def named(files, name):
    (path,) = (path for path in files if path.rpartition("/")[2] == name)
    return path
