"""The numbers behind `normal`'s rules of thumb, in points. training/tune_normal.py finds them."""

from typing import final

from mypy_extensions import i64


@final
class Habits:
    def __init__(self, duel: bool) -> None:
        """One set serves two players, and the other three or more."""
        # A card in hand: the first of its sort, and how much less each further one is worth.
        self.travel: i64 = 100 if duel else 100
        self.spare_travel: i64 = 30 if duel else 30
        self.location: i64 = 90 if duel else 90
        self.spare_location: i64 = 40 if duel else 40
        self.treasure: i64 = 110 if duel else 110
        self.spare_treasure: i64 = 30 if duel else 30
        self.foe: i64 = 40 if duel else 30
        self.delay: i64 = 90 if duel else 40
        self.god: i64 = 60 if duel else 40
        self.spare_danger: i64 = 10 if duel else 10
        self.help: i64 = 30 if duel else 30
        self.spare_help: i64 = 20 if duel else 20
        self.solution: i64 = 70 if duel else 70
        self.spare_solution: i64 = 30 if duel else 30
        self.character: i64 = 70 if duel else 70
        self.spare_character: i64 = 10 if duel else 10
        # What the position adds to that.
        self.heist_partner: i64 = 25 if duel else 25
        self.heist_out_of_reach: i64 = 60 if duel else 60
        self.travel_with_dreamer: i64 = 20 if duel else 20
        self.treasure_with_randall: i64 = 30 if duel else 30
        self.treasure_breaks_ties: i64 = 20 if duel else 20
        self.victim_has_treasure: i64 = 20 if duel else 10
        self.victim_exposed: i64 = 20 if duel else 10
        self.guarding_crew: i64 = 15 if duel else 15
        self.guarding_treasure: i64 = 40 if duel else 40
        self.no_more_turns: i64 = 60 if duel else 60
        # An ability, over a Character with none.
        self.kevin: i64 = 60 if duel else 60
        self.fidgit: i64 = 20 if duel else 20
        self.randall: i64 = 25 if duel else 25
        self.strutter: i64 = 40 if duel else 40
        self.dreamer: i64 = 40 if duel else 40
        self.og: i64 = 30 if duel else 30
        # What a danger costs me.
        self.lose_character: i64 = 70 if duel else 70
        self.lose_last_shield: i64 = 40 if duel else 40
        self.lose_treasure: i64 = 250 if duel else 250
        self.lose_turn: i64 = 110 if duel else 70
        # What I gain by playing one on the player before me.
        self.hit_nothing: i64 = 0 if duel else 0
        self.hit_character: i64 = 50 if duel else 50
        self.hit_treasure: i64 = 50 if duel else 30
        self.hit_with_god: i64 = 20 if duel else 10
        self.hit_with_delay: i64 = 120 if duel else 70
        self.hit_leader: i64 = 0 if duel else 10
        self.hit_with_full_hand: i64 = 10 if duel else 10
        self.hit_late: i64 = 40 if duel else 40
        # What spending cards costs, and what it buys.
        self.full_hand_discount: i64 = 30 if duel else 30
        self.new_card: i64 = 60 if duel else 60
        self.missing_card: i64 = 400 if duel else 400
        self.heist: i64 = 250 if duel else 250
        self.guards_before_heist: i64 = 0 if duel else 0
