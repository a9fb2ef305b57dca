"""Whatever the coach says is made of the claims in claims.py, and each is true when it is said."""

import ast
import random
import re
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

import pytest

import timebandits.coach
from tests.coach.claims import CLAIMS, Position
from tests.engine.expansions import RAIDERS, random_expansion
from timebandits import Game, Kind, Rules, make_bot
from timebandits.coach.choices import cards_due
from timebandits.coach.reasons.drawbacks import drawback
from timebandits.coach.reasons.facts import Facts
from timebandits.coach.reasons.merits import reason, warning
from timebandits.coach.tips import tip
from timebandits.engine import PRESETS
from timebandits.match.offers import offers
from timebandits.text.cards import MINUS

ODD = Rules(turns_missed=0, strutter_price=0, tie_breaks=["treasures in hand", "height"])
SETS = [*PRESETS.values(), RAIDERS, ODD]
CARD, KIND = r"«\d+»", f"(?:an? )?(?:{'|'.join(kind.lower() for kind in Kind)})"
SLOTS = {
    "card": CARD,
    "other": CARD,
    "cards": f"{CARD}(?:(?:, | and ){CARD})*",
    "kinds": f"{KIND}(?:(?:, | and | or ){KIND})*",
    "n": rf"{MINUS}?\d+|none|no",
    "m": rf"{MINUS}?\d+|none|no",
    "odds": r"\d+ of the \d+ unseen cards|no unseen card|every unseen card",
    "ability": CARD + r" \((?:[^()]|\([^()]*\))*\)",
    "deeds": "[^.]+?",
    "gains": r"(?:(?!, but|, though)[^.])+",
}
# What joins claims, and claims nothing.
GLUE = (
    "[.,: ]+|and\\b|but keep(?: «\\d+»\\.)?|but\\b|so far|without the heist|better: “[^”]*”"
    "|this keeps(?: «\\d+»\\.)?|this gives up"
)
BREAKS = rf"[.,:()“”]|\b(?:and|but|{KIND})\b"
# Not said to a player who is asked, or said only of someone else.
UNASKED = ("_when_waiting", "ability")


def variants(claim):
    """Each way of reading its brackets."""
    if not (found := re.search(r"\[([^][<>]*)\]|<([^][<>]*)>", claim)):
        return {claim}
    ways = (found[1], "") if found[1] is not None else found[2].split("|")
    return set().union(*(variants(claim.replace(found[0], way, 1)) for way in ways))


@cache
def patterns():
    def slot(found):
        return f"(?P<{found[1]}>{SLOTS[found[1].removesuffix('2')]})"

    return [
        (re.compile(re.sub(r"\\\{(\w+)\\\}", slot, re.escape(words)) + r"(?![\w'])"), claim)
        for claim in CLAIMS
        for words in sorted(variants(claim))
    ]


@lru_cache(maxsize=4096)
def longest_claim(text):
    matches = [(found, claim) for pattern, claim in patterns() if (found := pattern.match(text))]
    return max(matches, key=lambda each: each[0].end(), default=(None, None))


@lru_cache(maxsize=2)
def names_in(rules):
    names = sorted({card.name for card in rules.cards}, key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b"), {
        c.name: c for c in rules.cards
    }


def claims_in(words, rules):
    """Each claim, with its slots' values."""
    names, by_name = names_in(rules)
    cards = [by_name[name] for name in names.findall(words)]
    places = iter(range(len(cards)))
    text = names.sub(lambda _: f"«{next(places)}»", words).lower()
    while text:
        found, claim = longest_claim(text)
        if found:
            yield claim, {key: value(key, said, cards) for key, said in found.groupdict().items()}
        found = found or re.match(GLUE, text)
        assert found, f"claims.py has no check for “{text}”, in: {words}"
        text = text[found.end() :]


def value(slot, said, cards):
    numbers = tuple(map(int, re.findall(r"\d+", said)))
    match slot.removesuffix("2"):
        case "card" | "other" | "ability":
            return cards[numbers[0]]
        case "cards":
            return [cards[number] for number in numbers]
        case "kinds":
            return tuple(
                Kind(word.title()) for word in re.findall(r"\w{3,}", said) if word != "and"
            )
        case "n" | "m":
            return -sum(numbers) if MINUS in said else sum(numbers)
        case "odds":
            return numbers or said.split()[0]
    return said


def choices(view, rng):
    """The offers, with each discard or payment made whole."""
    due = cards_due(view)
    cards = [move for move in view.moves_with_copies() if move.card and not move.is_use]
    whole = [tuple(rng.sample(cards, due)) for _ in range(3 if due else 0)]
    return whole + [each.moves for each in offers(view) if not due or each.moves[0] not in cards]


def said_at(game, rng):
    """Words, with the moves that they speak for and against."""
    view = game.view(game.to_move)
    if lesson := tip(view):
        yield lesson.text, (), ()
    runs = choices(view, rng)
    for moves in runs:
        yield reason(view, moves), moves, ()
        yield drawback(Facts(view), moves), (), moves
        other = rng.choice(runs)
        if sorted(each.action for each in other) != sorted(each.action for each in moves):
            yield reason(view, moves, other), moves, other
            warned = warning(view, other, moves)
            assert warned
            yield warned, moves, other


# No random expansion has a Treasure that only loses points.
FORGERIES = Rules(
    add=[
        {"name": "Forgery", "kind": "Treasure", "value": -2, "copies": 12},
        {"name": "Rummage", "kind": "Event", "ability": {"salvage": 2}, "copies": 6},
    ]
)
FORGED_SEEDS = range(1000, 1008)


def careless_positions(seed, share):
    """Half of the games are of random expansions. No position of an ending is left out."""
    rules = random_expansion(seed) if seed % 2 else SETS[seed // 2 % len(SETS)]
    rules = FORGERIES if seed in FORGED_SEEDS else rules
    rng, bot = random.Random(seed), make_bot("normal", seed=seed)
    game = Game(rng.choice(rules.player_counts), seed, rules=rules)
    while not game.is_over:
        view = game.view(game.to_move)
        if len(view.coming_turns) <= view.players or rng.random() < share:
            yield game, rng
        for move in rng.choice(offers(view)).moves if rng.random() < 0.3 else [bot.choose(view)]:
            game.play(move)


def judged(seeds, share):
    """How often each claim was made, and an example of each that was untrue."""
    made, untrue = Counter(), {}
    for seed in seeds:
        for game, rng in careless_positions(seed, share):
            for words, moves, faulted in said_at(game, rng):
                for claim, slots in claims_in(words, game.rules):
                    made[claim] += 1
                    position = Position(game, moves, faulted)
                    vars(position).update(slots)
                    if not CLAIMS[claim](position):
                        runs = [[str(move) for move in run] for run in (moves, faulted)]
                        untrue.setdefault(claim, f"{words} (seed {seed}, {position.view}, {runs})")
    return made, untrue


@pytest.mark.slow
def test_what_the_coach_says_is_true():
    made, untrue = judged([*range(14), FORGED_SEEDS[0]], share=0.1)
    assert untrue == {}
    assert len(made) > 0.8 * len(CLAIMS)


@pytest.mark.parametrize("seed", [49, 125])
def test_no_card_is_said_to_be_kept_if_an_ability_is_about_to_take_it(seed):
    assert judged([seed], share=0.3)[1] == {}


@pytest.mark.release
def test_every_claim_is_made_in_300_games_and_is_always_true():
    made, untrue = judged([*range(300), *FORGED_SEEDS], share=0.3)
    assert untrue == {}
    assert made.keys() == CLAIMS.keys()


def phrases(node):
    """The runs of words in some source, but for its docstrings."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield from (part.strip() for part in re.split(BREAKS, node.value.lower()))
    elif not isinstance(node, ast.Expr) and getattr(node, "name", "") not in UNASKED:
        for child in ast.iter_child_nodes(node):
            yield from phrases(child)


def test_a_new_claim_needs_a_check_however_seldom_it_is_made():
    known = "\n".join([GLUE, *SLOTS.values(), *(way for each in CLAIMS for way in variants(each))])
    coach = Path(timebandits.coach.__file__).parent
    sources = [*(coach / "reasons").glob("*.py"), coach / "tips.py"]
    said = {each for path in sources for each in phrases(ast.parse(path.read_text("utf-8")))}
    assert len(said) > len(CLAIMS)
    assert {words for words in said if " " in words and words not in known} == set()


def test_a_claim_that_is_untrue_or_unknown_is_caught():
    game = Game(2, seed=1)
    while game.view(None).deck_size:
        game.play(game.legal_moves()[-1])
    ((claim, _),) = claims_in("The heist can wait.", game.rules)
    assert not CLAIMS[claim](Position(game))
    with pytest.raises(AssertionError, match="no check"):
        list(claims_in("The heist can wait, and you will win.", game.rules))
