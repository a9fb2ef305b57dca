"""The two shapes that nearly every frame has (RFC 6455, section 5.2).

`websockets` reads and writes all the others. It takes several times as long over these.
"""

from typing import Final

from websockets.frames import apply_mask  # type: ignore[attr-defined]

_FINAL: Final = 0x80
_MASKED: Final = 0x80
_WHOLE_TEXT: Final = 0x81
_TWO_BYTE_LENGTH: Final = 126
_SHORT_HEAD: Final = 6  # with the mask
_LONG_TEXT: Final = bytes([_WHOLE_TEXT, _TWO_BYTE_LENGTH])


def is_short_frame(data: bytes) -> bool:
    """Whether this is exactly one short frame from a page, with no fragment to follow it."""
    length = len(data) - _SHORT_HEAD
    return 0 <= length < _TWO_BYTE_LENGTH and data[0] >= _FINAL and data[1] == _MASKED + length


def short_text(data: bytes) -> bytes | None:
    if is_short_frame(data) and data[0] == _WHOLE_TEXT:
        return apply_mask(data[_SHORT_HEAD:], data[2:_SHORT_HEAD])
    return None


def text_frame(message: bytes) -> bytes | None:
    if _TWO_BYTE_LENGTH <= len(message) < 1 << 16:
        return _LONG_TEXT + len(message).to_bytes(2) + message
    return None
