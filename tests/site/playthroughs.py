"""Seeded games, written down. This runs natively, and in the site's Python."""

from timebandits import Game, make_bot
from timebandits.coach import hint
from timebandits.engine.rules.data import rules_from_data

SEEDS = (0, 1, 2**31 + 2, 2**40 + 3, 2**63 - 1)  # a browser's machine words have 32 bits


def played(rules, players, seed, level):
    game = Game(players, seed=seed, rules=rules)
    bots = [make_bot(level if seat % 2 else "normal", seed // 2 + seat) for seat in range(players)]
    while not game.is_over:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    return game


def playthroughs(rule_data):
    games = []
    for data in rule_data:
        rules = rules_from_data(data)
        for players, seed in enumerate(SEEDS, 2):
            game = played(rules, players, seed, "easy")
            games.append([[*game.deck], [*map(str, game.moves)], game.winner])
    return games


def advice(rule_data):
    """What the coach and `hard` make of some positions."""
    said = []
    for data in rule_data:
        game = played(rules_from_data(data), 3, 0, "normal")
        for moves in range(5, len(game.moves), 17):
            then = game.rewound(moves)
            view = then.view(then.to_move)
            said.append([hint(view).reason, str(make_bot("hard", 0, search=16).choose(view))])
    return said
