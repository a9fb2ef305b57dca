"""What everyone can see of one player, in packed form."""

from typing import final

from mypy_extensions import i64, mypyc_attr


@final
@mypyc_attr(acyclic=True)
class PackedPlayer:
    def __init__(self) -> None:
        self.place: i64 = 0  # in turn order
        self.height: i64 = 0  # 0 for the shortest
        self.hand_size: i64 = 0
        self.hand_limit: i64 = 0
        self.crew: i64 = 0  # a packed pile
        self.characters: i64 = 0  # its size
        self.loot: i64 = 0  # the Treasures, as a packed pile
        self.treasures: i64 = 0
        self.points: i64 = 0
        self.at_location = False
        self.turns_to_miss: i64 = 0
        # Totals over the game so far.
        self.stolen: i64 = 0
        self.turns_missed: i64 = 0

    def sit(self, place: i64, height: i64, hand_size: i64, hand_limit: i64) -> None:
        self.place = place
        self.height = height
        self.hand_size = hand_size
        self.hand_limit = hand_limit
        self.crew = self.characters = self.loot = self.treasures = self.points = 0
        self.turns_to_miss = self.stolen = self.turns_missed = 0
        self.at_location = False

    def load(self, other: "PackedPlayer") -> None:
        self.place = other.place
        self.height = other.height
        self.hand_size = other.hand_size
        self.hand_limit = other.hand_limit
        self.crew = other.crew
        self.characters = other.characters
        self.loot = other.loot
        self.points = other.points
        self.treasures = other.treasures
        self.at_location = other.at_location
        self.turns_to_miss = other.turns_to_miss
        self.stolen = other.stolen
        self.turns_missed = other.turns_missed
