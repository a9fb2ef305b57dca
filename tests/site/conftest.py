from contextlib import ExitStack

import pytest

from tests.browser.conftest import chromium  # noqa: F401
from tests.site.site_venue import SiteVenue


@pytest.fixture
def site(chromium, tmp_path):  # noqa: F811
    """Fails the test if a page logged an error."""
    with ExitStack() as cleanup:
        site = SiteVenue(chromium, tmp_path, cleanup)
        yield site
        assert [error for visitor in site.visitors for error in visitor.errors] == []
