"""All that one player can say to the others."""

from typing import Final

REACTIONS: Final = {
    "praise": "Nicely stolen!",
    "dismay": "Curses!",
    "gloat": "Stinking rich!",
    "plea": "Have mercy!",
    "blunder": "I had the map upside down.",
    "sorry": "Nothing personal.",
    "hurry": "History is waiting…",
    "thanks": "Well played!",
}
