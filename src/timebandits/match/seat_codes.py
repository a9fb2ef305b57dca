"""The code that brings a seat to any device. Only its hash is kept."""

import hmac
from hashlib import sha256
from typing import Final
from unicodedata import decimal

DIGITS: Final = 13  # 43 bits, on a phone's number pad


def derive(token: str, salt: str) -> str:
    """From a device's own secret, so that it can be shown again although it is stored nowhere."""
    digest = hmac.digest(token.encode(), salt.encode(), sha256)
    return f"{int.from_bytes(digest) % 10**DIGITS:0{DIGITS}}"


def hashed(typed: str) -> str:
    """Only the digits count, in whichever script the keyboard writes them."""
    digits = "".join(str(decimal(each)) for each in typed if each.isdecimal())
    return sha256(digits.encode()).hexdigest()
