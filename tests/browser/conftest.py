from contextlib import ExitStack

import pytest

from tests.browser.venue import Venue
from tests.site.friends_venue import FriendsVenue
from tests.site.site_venue import SiteVenue
from tests.web.forked_server import ForkedServer

HOSTS = {"server": Venue, "site": SiteVenue, "friends": FriendsVenue}


def pytest_generate_tests(metafunc):
    """With `covered_by`, which tests the other host's own part, that host is for --release."""
    for name, other in (("shared", "site"), ("friends", "friends")):
        if marker := metafunc.definition.get_closest_marker(name):
            marks = [pytest.mark.release] if "covered_by" in marker.kwargs else []
            hosts = ["server", pytest.param(other, marks=marks)]
            metafunc.parametrize("venue", hosts, indirect=True)


@pytest.fixture
def venue(request, chromium, tmp_path):
    """Fails the test if any page logged an error, which a breach of its security policy does."""
    with ExitStack() as cleanup:
        host = HOSTS[getattr(request, "param", "server")]
        venue = host(chromium, tmp_path / "data", cleanup)
        venue.server_type, venue.coached = ForkedServer, False
        yield venue
        assert [error for visitor in venue.visitors for error in visitor.errors] == []
