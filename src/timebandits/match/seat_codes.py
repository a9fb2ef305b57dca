"""The code that brings a seat to any device. Only its hash is kept."""

import hmac
from hashlib import sha256
from typing import Final
from unicodedata import decimal

from timebandits.match.refusal import Refusal

DIGITS: Final = 13  # 43 bits, on a phone's number pad


def derive(token: str, salt: str) -> str:
    """From a device's own secret, so that it can be shown again although it is stored nowhere."""
    digest = hmac.digest(token.encode(), salt.encode(), sha256)
    return f"{int.from_bytes(digest) % 10**DIGITS:0{DIGITS}}"


def hashed(typed: str) -> str:
    return sha256(_digits(typed).encode()).hexdigest()


def check_length(typed: str) -> None:
    if (count := len(_digits(typed))) != DIGITS:
        raise Refusal(f"A seat's code has {DIGITS} digits, and that has {count or 'none'}.")


def _digits(typed: str) -> str:
    """Only they count, in whichever script the keyboard writes them."""
    return "".join(str(decimal(each)) for each in typed if each.isdecimal())
