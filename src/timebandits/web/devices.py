"""Telling one browser from another, by a token in a cookie."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from typing import Final

COOKIE: Final = "timebandits"
COOKIE_SECONDS: Final = 400 * 24 * 3600  # the longest that browsers allow


def token_in(cookies: Mapping[str, str]) -> str:
    """The browser's token, or a new one if it has none."""
    token = cookies.get(COOKIE, "")
    return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else secrets.token_urlsafe(32)


def device_of(token: str) -> str:
    """Only this is kept, so that a copy of the database holds nobody's seat."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]
