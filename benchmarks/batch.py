"""Steps a second of a Batch, beside Pgx's Leduc Hold'em under JAX, on one core.

Both step 1,024 two-player games at once, and deal finished games again. Every step gives the
observation and the mask, and a random legal action is chosen for each game. Leduc's choice is
jitted with its step; it is timed a step at a call, and in a jitted loop that never returns to
Python. Each figure is the best of five rounds taken in turn, in CPU time. It needs extra `bench`.
"""

import argparse
import os
import time

import numpy as np

from timebandits.adapters.batch import Batch

GAMES, STEPS, ROUNDS = 1024, 100, 5


def ours(players=2, in_numpy=False, **options):
    batch, rng = Batch(GAMES, players, seed=1, **options), np.random.default_rng(1)
    step = batch.reset()

    def play():
        nonlocal step
        for _ in range(STEPS):
            if in_numpy:
                lots = np.frombuffer(rng.bytes(2 * step.mask.size), np.uint16) | 1
                step = batch.step((lots.reshape(GAMES, -1) * step.mask).argmax(axis=1))
            else:
                step = batch.step(batch.sample())

    return play


def leduc(looped):
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make("leduc_holdem")
    step_all = jax.vmap(auto_reset(env.step, env.init))

    @jax.jit
    def step(carried):
        state, key = carried
        key, choosing, dealing = jax.random.split(key, 3)
        actions = jax.random.categorical(choosing, jax.numpy.log(state.legal_action_mask))
        return step_all(state, actions, jax.random.split(dealing, GAMES)), key

    loop = jax.jit(lambda carried: jax.lax.fori_loop(0, STEPS, lambda _, it: step(it), carried))
    key = jax.random.PRNGKey(1)
    carried = jax.jit(jax.vmap(env.init))(jax.random.split(key, GAMES)), key

    def play():
        nonlocal carried
        for _ in range(1 if looped else STEPS):
            carried = loop(carried) if looped else step(carried)
        jax.block_until_ready(carried)

    return play


def steps_a_second(play, seconds):
    started, steps = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        play()
        steps += GAMES * STEPS
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="of each round")
    seconds = parser.parse_args().seconds
    if hasattr(os, "sched_setaffinity"):  # before JAX counts the cores
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    plays = {
        "Batch": ours(),
        "Batch, choosing in NumPy": ours(in_numpy=True),
        "Batch, with clues": ours(clues=True),
        "Batch, six players": ours(players=6),
        "Leduc, a step at a call": leduc(looped=False),
        "Leduc, in a jitted loop": leduc(looped=True),
    }
    for play in plays.values():
        play()  # JAX compiles now
    rounds = [[steps_a_second(play, seconds) for play in plays.values()] for _ in range(ROUNDS)]
    best = [max(rates) for rates in zip(*rounds, strict=True)]
    print(f"{'':28}{'steps/s':>12}{'of the faster Leduc':>22}")
    for name, rate in zip(plays, best, strict=True):
        print(f"{name:28}{rate:12,.0f}{rate / max(best[-2:]):21.2f}x")


if __name__ == "__main__":
    main()
