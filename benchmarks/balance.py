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
            wins = wins_by_place(value, players)
            order = value.get("decided.height", 0) + value.get("decided.latest in turn order", 0)
            cells = f"{value['decided.treasures']:.1%} | {order:.1%} | {value['length.turns']:.1f}"
            print(f"| {players} | {preset} | {wins} | {cells} |", flush=True)


def fun(games):
    print(f"\n`normal`, {games:,} games a row:\n")
    shares = ("idle", "nothing", "tie_breaks", "comebacks", "skill")
    print(
        "| Players | Rules | Wins by place, % | Idle turns | End with nothing | Tie-breaks ", end=""
    )
    print("| Won from behind | Normal beats easy | Turns | Best card |")
    print("|---" * 10 + "|")
    for players in PLAYER_COUNTS:
        report = simulate(["published", "legends"], players=players, games=games, seed=SEED, jobs=2)
        known = set()
        for result in report.results:
            value = {key: figure.value for key, figure in result.figures.items()}
            best = max((key for key in value.keys() - known if key[:6] == "worth."), key=value.get)
            known = set(value)  # so that under legends it is the best new card
            cells = (
                *(players, result.name, wins_by_place(value, players)),
                *(f"{value[f'fun.{key}']:.1%}" for key in shares),
                f"{value['length.turns']:.1f}",
                f"{best[6:]}, {100 * value[best]:+.1f}",
            )
            print("|", " | ".join(map(str, cells)), "|", flush=True)


def wins_by_place(value, players):
    return ", ".join(f"{100 * value[f'wins.{place}']:.1f}" for place in PLACES[:players])


if __name__ == "__main__":
    fun(100_000)
    table("normal", 500_000, ["published", "fair", "quick"])
    table("hard@2", 1_000, ["published", "fair"])
