"""A server with many finished games: `python -m benchmarks.old_games [--games 12000]`.

Times its start, and shows its resident memory as a page opens and closes each game in turn.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect

from benchmarks.tables import our_command, running
from tests.web.stacked import match_for, store_matches
from timebandits import Game, make_bot

PAGES_AT_ONCE = 10


def finished(seed):
    game, bot = Game(4, seed), make_bot("normal", seed=seed)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return match_for(game, "ABCD")


async def visit(url, codes):
    async def one_page(own):
        for code in own:
            async with connect(f"{url.replace('http', 'ws')}/ws/{code}", proxy=None) as socket:
                await socket.recv()
                await socket.recv()

    await asyncio.gather(*(one_page(codes[n::PAGES_AT_ONCE]) for n in range(PAGES_AT_ONCE)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=12_000)
    games = parser.parse_args().games
    matches, codes = [finished(seed) for seed in range(20)], [f"{n:06}" for n in range(games)]
    with tempfile.TemporaryDirectory() as folder:
        command = our_command(folder)
        store_matches(Path(command[-1]), {code: matches[int(code) % 20] for code in codes})
        began = time.perf_counter()
        with running(command) as (server, url):
            print(f"Ready in {time.perf_counter() - began:.2f} s")
            step = max(1, games // 6)
            for opened in range(0, games + 1, step):
                asyncio.run(visit(url, codes[max(0, opened - step) : opened]))
                print(f"{opened:8,} opened and closed: {server.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
