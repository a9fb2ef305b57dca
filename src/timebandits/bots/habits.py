"""The numbers behind `normal`'s rules of thumb, in points. training/tune_normal.py finds them."""

from typing import final

from mypy_extensions import i64


@final
class Habits:
    def __init__(self, duel: bool) -> None:
        """One set serves two players, and the other three or more."""
        # A card in hand: the first of its sort, and how much less each further one is worth.
        self.travel: i64 = 107 if duel else 126
        self.spare_travel: i64 = 49 if duel else 46
        self.location: i64 = 153 if duel else 154
        self.spare_location: i64 = 69 if duel else 62
        self.treasure: i64 = 190 if duel else 178
        self.spare_treasure: i64 = 52 if duel else 59
        self.foe: i64 = 52 if duel else 1
        self.delay: i64 = 162 if duel else 50
        self.god: i64 = 106 if duel else 36
        self.spare_danger: i64 = 25 if duel else 47
        self.help: i64 = 2 if duel else 8
        self.spare_help: i64 = 53 if duel else 70
        self.solution: i64 = 123 if duel else 91
        self.spare_solution: i64 = 80 if duel else 89
        self.character: i64 = 77 if duel else 117
        self.spare_character: i64 = 3 if duel else 11
        # What the position adds to that.
        self.heist_partner: i64 = 31 if duel else 49
        self.heist_out_of_reach: i64 = 40 if duel else 22
        self.travel_with_stand_in: i64 = 10 if duel else 40
        self.treasure_with_second_steal: i64 = 77 if duel else 75
        self.treasure_breaks_ties: i64 = 4 if duel else 53
        self.victim_has_treasure: i64 = -6 if duel else -5
        self.victim_exposed: i64 = 20 if duel else -16
        self.guarding_crew: i64 = 7 if duel else 13
        self.guarding_treasure: i64 = 19 if duel else 25
        self.no_more_turns: i64 = 106 if duel else 136
        # A published ability, over a Character with none.
        self.three_cards: i64 = 85 if duel else 54
        self.trading: i64 = 103 if duel else 76
        self.second_steal: i64 = 109 if duel else 90
        self.stand_in_answer: i64 = 118 if duel else 107
        self.stand_in_travel: i64 = 28 if duel else 26
        self.hand_limit: i64 = 44 if duel else 17
        # What a danger costs me.
        self.lose_character: i64 = 118 if duel else 164
        self.lose_last_shield: i64 = -39 if duel else -9
        self.lose_treasure: i64 = 259 if duel else 284
        self.lose_turn: i64 = 206 if duel else 207
        # What I gain by playing one on the player before me.
        self.hit_nothing: i64 = -44 if duel else -73
        self.hit_character: i64 = 100 if duel else 79
        self.hit_treasure: i64 = 75 if duel else 66
        self.hit_with_god: i64 = 69 if duel else 65
        self.hit_with_delay: i64 = 307 if duel else 178
        self.hit_leader: i64 = 21 if duel else 48
        self.hit_with_full_hand: i64 = -10 if duel else 20
        self.hit_late: i64 = 32 if duel else 38
        # What spending cards costs, and what it buys.
        self.full_hand_discount: i64 = 89 if duel else 33
        self.new_card: i64 = 68 if duel else 64
        self.missing_card: i64 = 369 if duel else 364
        self.heist: i64 = 144 if duel else 241
        self.guards_before_heist: i64 = 31 if duel else 13
