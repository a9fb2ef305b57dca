"""Games stopped at a chosen moment. Seat 0 is the shortest, and so starts."""

from pathlib import Path

from timebandits import Game, make_bot
from timebandits.engine import PUBLISHED

BOTS = [(name, "easy") for name in ("Vega", "Rigel", "Lyra", "Orion", "Altair")]
SHORT = ("--rules", Path(__file__).with_name("short.toml"))  # options for a host
SHORTEST = ("--rules", Path(__file__).with_name("shortest.toml"))


def dealt(*top, players=2, rules=PUBLISHED):
    """A new game whose deck starts with these cards: each hand in turn, then the draws."""
    rest = [card.name for card in rules.cards if card.name not in top]
    return Game(players, deck=[*top, *rest], height_order=list(range(players)), rules=rules)


def played_until(stop, players=4, rules=PUBLISHED):
    """The first moment, in seeded games between bots, at which `stop(game)` holds."""
    for seed in range(500):
        game, bot = Game(players, seed=seed, rules=rules), make_bot("easy", seed=seed)
        while not stop(game) and not game.is_over:
            game.play(bot.choose(game.view(game.to_move)))
        if stop(game):
            return game
    raise AssertionError("no such moment")


def asked(question, players=4, deck=40, offers=2, rules=PUBLISHED):
    """Seat 0 must answer this question, well into a game and with a real choice."""

    def stop(game):
        if game.to_move != 0 or game.question != question:
            return False
        return game.view(0).deck_size <= deck and len(game.legal_moves()) >= offers

    return played_until(stop, players, rules)


def finished(players=4):
    return played_until(lambda game: game.is_over, players)
