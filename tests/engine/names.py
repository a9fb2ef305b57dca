"""Names that are easy to spoil."""

PERSIAN = "علی\N{ZERO WIDTH NON-JOINER}رضا"
HEBREW = "שלום!"
SCIENTIST = "\N{MAN}\N{ZERO WIDTH JOINER}\N{MICROSCOPE}"
PINK_HEART = "\U0001fa77"  # newer than Python 3.11
RED_HEART = "\N{HEAVY BLACK HEART}\N{VARIATION SELECTOR-16}"


def flag(region):
    return "\N{WAVING BLACK FLAG}" + "".join(chr(0xE0000 + ord(each)) for each in f"{region}\x7f")


KEPT = [PERSIAN, HEBREW, SCIENTIST, PINK_HEART, RED_HEART, flag("gbwls"), "क्षत्रिय"]
