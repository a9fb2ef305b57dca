"""The positions that ask most of the screen, out of 200 seeded games."""

from functools import cache

from timebandits import Game, make_bot
from timebandits.engine import PUBLISHED, Ability, Rules
from timebandits.engine.rules.presets import FAIR, QUICK
from timebandits.match.offers import Purpose, offers
from timebandits.text.result import standing
from timebandits.text.story import tell
from timebandits.text.words import Voice

GAMES = 200
NAMES = (
    "Wolfeschlegelsteinha",
    "Maximiliana Wormwood",
    "W" * 20,
    "Bartholomew Montague",
    "Anna-Magdalena Brown",
    "MOHAMMED ABDURRAHMAN",
)
PAID = (Ability.FIDGIT, Ability.STRUTTER, Ability.DREAMER)
_HOARD = Rules(deal=(28, 4, 4, 4, 4, 4), hand_limit=28)
_SLOW = Rules(deal=(28, 2, 2), hand_limit=28, draw=1)  # time enough to recruit everyone
_TABLES = (
    (6, PUBLISHED),
    (6, FAIR),
    (6, QUICK),
    (6, _HOARD),
    (4, PUBLISHED),
    (2, PUBLISHED),
    (3, _SLOW),
)


def _crowding(view):
    """How crowded a position is, in each way that it can be."""
    choices, voice = offers(view), Voice(NAMES)
    crew = view.player(view.seat).crew
    words = sum(len(offer.label) for offer in choices if offer.purpose is not Purpose.CARD)
    news = len(" ".join(tell(view.history[-1], view.rules, voice))) if view.history else 0
    lead = len(standing(view, voice))
    places = sum(len(seat.location.name) for seat in view.seats if seat.location)
    full = view.players == 6
    return {
        "abilities": (sum(card.ability in PAID for card in crew), words),
        "labels": (full, words),
        "hand": (full, len(view.hand), words),
        "choices": (full, len({(o.card.kind, o.card.ability) for o in choices if o.card})),
        "news": (full, news + lead),
        "danger": (full, view.danger is not None, len(choices) > 2, news + places + words),
        "piles": max(len(seat.crew) + len(seat.treasures) for seat in view.seats),
        "everything": (full, words + news + lead + places),
        "four": (view.players == 4, words + news + lead + places),
    }


@cache
def most_crowded():
    """For each way of being crowded, the game stopped where it was most so."""
    worst = {}
    for seed in range(GAMES):
        players, rules = _TABLES[seed % len(_TABLES)]
        game, bot = Game(players, seed=seed, rules=rules), make_bot("easy", seed=seed)
        while not game.is_over:
            view = game.view(game.to_move)
            if len(view.legal_moves()) > 1:
                for way, score in _crowding(view).items():
                    if way not in worst or score > worst[way][0]:
                        worst[way] = score, game, len(view.history)
            game.play(bot.choose(view))
    return {way: game.rewound(moves) for way, (_, game, moves) in worst.items()}


def seated(game, me):
    """Everyone has a long name, and `me` the first. Rivals are by turns bots and people."""
    names = [NAMES[(seat - me) % len(game.ranking)] for seat in range(len(game.ranking))]
    return [(name, "easy") if NAMES.index(name) % 2 else name for name in names]
