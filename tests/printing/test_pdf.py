from collections import Counter
from functools import partial
from itertools import pairwise

import pytest
import typst
from pytest import approx

from tests.art.awkward import AWKWARD, MARKUP, NAMES
from tests.engine.expansions import RAIDERS
from tests.engine.games import EXTRA_CARDS
from tests.engine.names import HEBREW
from tests.printing.reading import card_texts, printed, squeezed, within
from timebandits.engine import CARDS, PUBLISHED, Card, Kind, Rules, TieBreak
from timebandits.errors import UserError
from timebandits.printing.pdf import deck_pdf
from timebandits.text.rulebook import rulebook

pytestmark = pytest.mark.slow

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
on_both_papers = pytest.mark.parametrize("paper", PAPERS)

# The parts of a face that may hold text, as drawn: the tab, the pennant, the sky, the panel.
ROOM_FOR_TEXT = [(2, 2, 22, 18.5), (2, 18.5, 9.5, 83.5), (22.5, 2, 61.5, 18.5), (11, 60, 61, 86)]
ROOM_WITH_A_TALL_PANEL = [*ROOM_FOR_TEXT[:-1], (11, 45, 61, 86)]
ROOM_ON_AN_AID = [(2.5, 2.5, 60.5, 85.5)]


def small_deck(**changes):
    return Rules(remove=[card.name for card in CARDS[10:-8]], **changes)


def fullest_rules():
    """As many cards as the engine holds, with the longest names and the wordiest numbers."""
    added = [
        card._replace(name=f"{number}".rjust(40, "W")) for number, card in enumerate(EXTRA_CARDS)
    ]
    deal = {players: list(range(30 - players, 30)) for players in range(2, 7)}
    return Rules("W" * 40, deal, 30, deal, 30, tie_breaks=list(TieBreak), add=added)


def test_an_expansion_prints_each_copy_with_its_picture_and_its_rules():
    pages = printed(RAIDERS)
    words = "".join(page.text for page in pages)
    assert words.count(squeezed("Slightly used.")) == 2
    assert sum(len(page.images) for page in pages) == 2
    assert squeezed("each rival in turn may threaten you") in words


def test_only_the_copies_that_the_published_deck_lacks_are_marked():
    rules = small_deck(name="Ours", change=[{"card": "Og", "copies": 2}])
    ogs = [text for text in card_texts(printed(rules)) if "OgOg" in text]
    assert [text.endswith("Ours") for text in ogs] == [False, True]


def test_a_card_with_no_flavour_has_none():
    rex = card_texts(printed(small_deck(add=[Card("Rex", Kind.ALLY)])))[-7]
    assert rex == squeezed("Ally Rex Rex Beats a Foe. House rules")


def assert_text_keeps_to(room, page, card):
    letters = page.letters_on(card)
    assert letters
    assert [it for it in letters if not any(within(it.box, part) for part in room)] == []


def assert_whole_rulebook_on(page, rules):
    width, height = page.size
    assert all(within(letter.box, (12, 12, width - 12, height - 12)) for letter in page.letters)
    text = page.text.replace("\u200b", "")
    for section in rulebook(rules):
        assert all(squeezed(words) in text for words in (section.title, *section.paragraphs))
    top_of_key = max(top for _, top, _, _ in page.lines)
    below = "".join(letter.text for letter in page.letters if letter.box[3] > top_of_key)
    assert below.startswith("Character"), "the columns end above the key"


@on_both_papers
def test_all_83_names_are_real_text_on_poker_cards_followed_by_six_aids(paper):
    pages = printed(PUBLISHED, paper, backs=True)
    assert all(page.size == approx(PAPERS[paper], abs=0.01) for page in pages)
    assert [len(page.cards) for page in pages[::2]] == [9] * 9 + [8, 0]
    texts = card_texts(pages[::2])
    assert all(squeezed(card.name) in text for card, text in zip(CARDS, texts[:83], strict=True))
    assert [text.startswith("YourTurn") for text in texts[83:]] == [True] * 6
    assert not any(page.images for page in pages), "the art is all vector"


@on_both_papers
def test_each_back_lies_behind_its_face_when_flipped_on_the_long_edge(paper):
    *sheets, rules_sheet = printed(PUBLISHED, paper, backs=True)
    width, _ = PAPERS[paper]
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        for (left, top, right, bottom), behind in zip(front.cards, back.cards, strict=True):
            assert behind == approx((width - right, top, width - left, bottom), abs=0.02)
        assert back.text == "TimeBanditsTimeofLegends" * len(front.cards)
    assert "Howtoplay" in rules_sheet.text


@on_both_papers
def test_a_slip_of_2_mm_shows_no_border_on_a_back(paper):
    page = printed(PUBLISHED, paper, backs=True)[-2]  # the one with a gap in it
    picture = page.picture(10)
    for card in page.cards:
        left, top = round(card[0] * 10), round(card[1] * 10)
        edge = picture.crop((left - 21, top - 21, left + 630 + 21, top + 880 + 21))
        night = edge.getpixel((21, 400))
        edge.paste(night, (42, 42, 630, 880))
        assert edge.getcolors() == [(edge.width * edge.height, night)]
        assert max(night) < 100


@on_both_papers
def test_the_grid_is_centred_and_its_cut_guides_cross_the_whole_page(paper):
    page = printed(PUBLISHED, paper, backs=True)[0]
    width, height = PAPERS[paper]
    left, top = (width - 3 * 63) / 2, (height - 3 * 88) / 2
    assert page.cards[0][:2] == approx((left, top), abs=0.02)
    for n in range(4):
        x, y = left + 63 * n, top + 88 * n
        assert approx((x, 0, x, height), abs=0.02) in page.lines
        assert approx((0, y, width, y), abs=0.02) in page.lines


@on_both_papers
def test_the_rulers_are_true_and_within_a_printers_reach(paper):
    page = printed(PUBLISHED, paper, backs=True)[0]
    width, height = PAPERS[paper]
    left = page.cards[0][0]
    marks = [box for box in page.lines if box[0] < left - 1 and box[2] - box[0] < 3]
    ticks = sorted(top for _, top, _, bottom in marks if bottom - top < 0.1)
    assert [b - a for a, b in pairwise(ticks)] == approx([1] * 80, abs=0.01)
    assert any(bottom - top == approx(3 * 25.4) for _, top, _, bottom in page.lines)
    assert all(within(letter.box, (4, 4, width - 4, height - 4)) for letter in page.letters)


def test_no_text_overflows_on_any_card():
    pages = printed(AWKWARD)
    cards = [(page, card) for page in pages for card in page.cards]
    assert len(cards) == 83 + len(NAMES) + 6
    for page, card in cards[:-7]:
        assert_text_keeps_to(ROOM_FOR_TEXT, page, card)
    assert_text_keeps_to(ROOM_WITH_A_TALL_PANEL, *cards[-7])  # it has the longest paper_text
    assert_text_keeps_to(ROOM_ON_AN_AID, *cards[-1])


def test_added_names_are_printed_whole_as_text():
    texts = card_texts(printed(AWKWARD))[83:-6]
    for name, text in zip(NAMES, texts, strict=True):
        assert Counter(squeezed(name) * 2) <= Counter(text)
    assert squeezed(MARKUP) in texts[-1]


@pytest.mark.parametrize(
    ("rules", "culprit"),
    [({"add": [Card("Wyrm \U00016a40", Kind.FOE)]}, "Wyrm"), ({"name": "Ours \U00016a40"}, "Ours")],
)
def test_a_name_that_no_font_can_show_is_refused(rules, culprit, monkeypatch):
    only_ours = partial(typst.compile, ignore_system_fonts=True)
    monkeypatch.setattr(typst, "compile", only_ours)
    with pytest.raises(UserError, match=f"cannot print '{culprit} .': no font .* has '.'"):
        deck_pdf(small_deck(**rules))


def test_a_hebrew_name_ends_at_its_left_on_its_face_and_in_the_rules():
    added = [Card(HEBREW, Kind.CHARACTER), Card("Zo\u200cë\ufe0f", Kind.FOE)]
    pages = printed(small_deck(name=HEBREW, add=added))
    firsts, marks = (
        [letter for page in pages for letter in page.letters if wanted == letter.text]
        for wanted in (HEBREW[0], "!")
    )
    assert len(firsts) == 7, "the title, the index, two marks, the rules' name, twice in their text"
    for first, mark in zip(firsts, marks, strict=True):
        along = 1 if first.is_turned else 0
        assert mark.box[along] < first.box[along]


@on_both_papers
def test_the_rules_fit_one_page(paper):
    assert_whole_rulebook_on(printed(PUBLISHED, paper, backs=True)[-1], PUBLISHED)


def test_cards_aids_and_the_rules_sheet_follow_the_rules_in_force():
    rules = small_deck(draw=3, fidgit_price=4)
    pages = printed(rules)
    texts = card_texts(pages)
    assert len(texts) == len(rules.cards) + 6
    assert "Pay4cards" in texts[1]
    assert "Draw3cards" in texts[-1]
    assert_whole_rulebook_on(pages[-1], rules)


def test_with_hand_limits_by_place_each_place_has_its_own_aid():
    rules = small_deck(deal=2, hand_limit=[4, 7])
    pages = printed(rules)
    first, second, *spares = card_texts(pages)[-6:]
    assert "1sttoPlay" in first and "Keepatmost4cards" in first
    assert "2ndtoPlay" in second and "Keepatmost7cards" in second
    assert spares == [first, second] * 2
    assert_whole_rulebook_on(pages[-1], rules)


def test_the_fullest_deck_prints_with_its_rules_on_one_page():
    rules = fullest_rules()
    pages = printed(rules, "letter")
    assert len(rules.cards) == 8 * 31 + 7 * 7
    assert (len(pages) - 2) * 9 + len(pages[-2].cards) == len(rules.cards) + 6
    assert_text_keeps_to(ROOM_ON_AN_AID, pages[-2], pages[-2].cards[-1])
    assert_whole_rulebook_on(pages[-1], rules)


def test_ink_saver_uses_a_quarter_of_the_ink_or_less():
    def ink(page):
        greys = page.picture(2).convert("L").histogram()
        return sum((255 - grey) * count for grey, count in enumerate(greys))

    full, saver = (printed(PUBLISHED, "a4", True, ink_saver) for ink_saver in (False, True))
    assert sum(map(ink, saver)) < sum(map(ink, full)) / 4


def test_the_file_is_under_3_mb():
    assert len(deck_pdf(backs=True)) < 3_000_000
