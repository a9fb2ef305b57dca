"""The balance of each preset, as the tables in docs/house-rules.md.

python -m benchmarks.balance
"""

from timebandits.engine.rules.ruleset import PLAYER_COUNTS
from timebandits.lab import simulate
from timebandits.text.rulebook import PLACES

SEED = 20_270_101


def table(bot, games, presets):
    print(f"\n`{bot}`, {games:,} games a row:\n")
    print("| Players | Rules | Wins by place, % | By Treasures | By height or order | Turns |")
    print("|---|---|---|---|---|---|")
    for players in PLAYER_COUNTS:
        report = simulate(presets, players=players, games=games, bots=bot, seed=SEED, jobs=2)
        for preset, result in zip(presets, report.results, strict=True):
            value = {key: figure.value for key, figure in result.figures.items()}
            wins = ", ".join(f"{100 * value[f'wins.{place}']:.1f}" for place in PLACES[:players])
            order = value.get("decided.height", 0) + value.get("decided.latest in turn order", 0)
            cells = f"{value['decided.treasures']:.1%} | {order:.1%} | {value['length.turns']:.1f}"
            print(f"| {players} | {preset} | {wins} | {cells} |", flush=True)


if __name__ == "__main__":
    table("normal", 500_000, ["published", "fair", "quick"])
    table("hard@2", 1_000, ["published", "fair"])
