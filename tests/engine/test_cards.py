"""The 83 cards, and how they are dealt."""

import pytest

from tests.engine.scene import Scene, names, split
from timebandits import CARDS, Game

NAMES = [card.name for card in CARDS]
TABLE = {
    "Character": "Kevin, Fidgit, Randall, Strutter, Og, Wally, Vermin, Horseflesh, "
    "Quixotic Dreamer, Unnamed Dwarf",
    "Travel": "Time Holes, Time Portals, Fantastic Journey, Mad Scheme, Time Travel, "
    "Jump Thru Time, Plot Next Jump, Travel Time Line, Map of Creation, Space Time Continuum, "
    "Hasty Retreat, Traipse Thru Time, Map of the Universe, Cross Century Crime Spree",
    "God": "Manifestation, The Creator, Supreme Being, Enormous Floating Head",
    "Location": "Napoleonic Italy, Sherwood Forest, Mycenaean Greece, The Titanic, "
    "Fortress of Ultimate Darkness, The Far Future, The Wild West, Ancient Egypt, "
    "Medieval France, Modern London, WWII Europe",
    "Treasure": "Works of Art, Fine Wine, Gold Bullion, Priceless Treasures, Shiny Baubles, "
    "Precious Metals, Museum Pieces, Untold Riches, Kings Ransom, Plunder History",
    "Ally": "Agamemnon, Cowboys, Tank, Spaceship, Knights, Archers, Firefighters",
    "Talk": "Con Artist, Song & Dance Routine, Gift of Gab",
    "Foe": "Source of All Evil, Spider Women, Ogres, Forest of Hands, Minotaur, Minions of Evil, "
    "Bandits, Soldiers, Pure Evil, Bull Skull Guardians, Agents of Evil",
    "Delay": "Suppressed Imagination, Hanging Cages, Stone Maze, Lost at Sea, Held Captive, "
    "Invisible Wall, Stranded on Giants Head",
    "Solution": "Freed Imagination, Childs Point of View, Ingenuity, Luck, Wit, Determination",
}


def test_there_are_83_cards_one_copy_each():
    assert len(NAMES) == len(set(NAMES)) == 83
    assert sorted(Game(players=2).deck) == sorted(NAMES)


@pytest.mark.parametrize(
    ("kind", "count"), list(zip(TABLE, [10, 14, 4, 11, 10, 7, 3, 11, 7, 6], strict=True))
)
def test_the_cards_of_each_kind(kind, count):
    cards = names(card for card in CARDS if card.kind == kind)
    assert cards == set(split(TABLE[kind]))
    assert len(cards) == count


def test_the_shortest_goes_first():
    assert Scene(heights=[2, 0, 1]).asked == (2, "travel")


def test_from_the_shortest_clockwise_each_takes_4_cards_at_once():
    game = Game(deck=NAMES, height_order=[1, 0, 2])
    assert names(game.hand(1)) == {*NAMES[0:4], *NAMES[12:14]}  # with the first turn's draw
    assert names(game.hand(2)) == set(NAMES[4:8])
    assert names(game.hand(0)) == set(NAMES[8:12])


def test_all_start_in_the_time_of_legends_with_nothing_in_play():
    for player in Scene(players=6).view.seats:
        assert player.location is None
        assert (player.crew, player.treasures, player.turns_to_miss) == ((), (), 0)
