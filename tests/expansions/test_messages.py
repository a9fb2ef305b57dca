"""A slip in a rule file is told with its line, its card and its cause."""

import pytest

from timebandits import RulesError
from timebandits.expansions.reading import read_expansion

FIVE_LINES = 'name = "Mine"\n\n[[add]]\nname = "Grail"\nkind = "Treasure"\n'
PANSY = FIVE_LINES + '[[add]] # hers\nname = "Pansy"\nkind = "Character"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            FIVE_LINES + '\nname = "Pansy"\nkind = "Foe"',
            r"in 'Grail', line 7 sets name again, after line 4; .* put \[\[add\]\] on a line",
        ),
        ('name = "Pansy"\nkind = "Foe"', r"line 2: 'kind' belongs to a card; put \[\[add\]\]"),
        ('card = "Og"\ncopies = 2', r"line 1: 'card' belongs to a card; put \[\[change\]\]"),
        (FIVE_LINES + 'card = "Og"', r"line 6: 'Og': 'card' goes under \[\[change\]\]"),
        ('[add]\nname = "A"\n[add]\nname = "B"', "line 3 needs two brackets on each side"),
        (PANSY + r'art = "C:\Users\me.png"', "in 'Pansy', line 9 has a backslash.*write /"),
        (PANSY + r'art = "art\pansy.png"', "in 'Pansy', line 9 has a backslash.*write /"),
        (PANSY + r'art = "art\new.png"', "line 9: 'Pansy': art has a backslash.*write /"),
        (PANSY + 'copies = "2"', "line 9: 'Pansy': copies .* takes no quotes, so write 2"),
        (PANSY + 'ability = { pay = "1", draw = 1 }', "line 9: 'Pansy': .* takes no quotes"),
        (PANSY + '[add.ability]\npay = 1\ndraw = "1"', "line 11: 'Pansy': .* takes no quotes"),
        ('name = "A"\nDraw = "3"', "line 2: draw .* takes no quotes"),
        (PANSY + 'flavor = "Hm."', "line 9: 'Pansy': .*'flavor'; did you mean 'flavour'"),
        (PANSY.replace('kind = "C', 'type = "C'), "line 8: 'Pansy': .*'type'; did you mean 'kind'"),
        (PANSY.replace("Character", "Hero"), "line 8: 'Pansy': there is no kind of card"),
        (FIVE_LINES + '[[add]]\nkind = "Foe"', "line 6: this card has no name"),
        (FIVE_LINES + '[[add]]\nname = "Ogre"', "line 6: 'Ogre' has no kind"),
        (
            FIVE_LINES + '[[change]]\ncard = "Stone Maze"\nturns_missed = 3',
            "line 8: 'Stone Maze': 'turns_missed' is for every Delay.*miss = 1",
        ),
        (PANSY + "rob = 1", "line 9: 'Pansy': 'rob' goes in ability"),
        (PANSY + 'art = "a.png"\nfocus = 3', "line 10: 'Pansy': focus must be"),
        (PANSY + 'ability = { hand_limit = 1, needs = "Kevn" }', "line 9: 'Pansy': .*'Kevin'"),
        (PANSY.replace("Pansy", "Grail"), "line 7: the deck would hold 2 cards called 'Grail'"),
        (FIVE_LINES + '[[change]]\ncopies = 2\ncard = "Ogg"', "line 8: there is no card called"),
        ('crew = [\n["Og"]\n]\ndraw = 0', "line 4: draw must be"),
        ('draw = 3\ncrew = [["Ogg"]]', "line 2: in crew, there is no Character called 'Ogg'"),
        ('draw = 3\nthreats = "all"', "line 2: there is no rule for threats called 'all'"),
        ('draw = 3\nlast_round = "true"', "line 2: last_round must be true or false"),
        ('draw = 3\ntie_breaks = ["characters"]', "line 2: tie_breaks must include"),
        (PANSY + "[ability]\ndraw = 1", "line 9: 'ability' belongs to a card; it takes no"),
        (PANSY + 'ability = "Draw two cards"', "line 9: 'Pansy': .* go in paper_text"),
        ('draw = 3\nremove = ["Tanc"]', "line 2: there is no card called 'Tanc'"),
        ('add = [\n{ name = "A", kind = "Foe" },\n{ name = "B" },\n]', "line 3: 'B' has no kind"),
    ],
    ids=lambda it: ascii(it[-28:]),
)
def test_a_slip(text, message):
    pattern = rf"^cannot use a\.toml: (it is not .*?: .*)?{message}"
    for ending in ("\n", "\r\n"):
        with pytest.raises(RulesError, match=pattern):
            read_expansion("a.toml", text.replace("\n", ending).encode())
