"""Trains a two-player agent against `normal`, with NumPy alone, and keeps it in agent.npz.

    python -m examples.train_agent --minutes 3
    timebandits arena examples.train_agent:bot normal

One small network gives a score to each action and a value to the position. It begins by copying
`normal`, and then learns to beat it by policy gradient (PPO).
"""

import argparse
import time
from functools import cache
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from timebandits.adapters.batch import Batch
from timebandits.adapters.encoding import fields
from timebandits.adapters.policy import PolicyBot

FILE = "agent.npz"
GAMES, STEPS, LESSON = 2048, 16, 1024  # a lesson is the choices behind one gradient step
TRACE = 0.7  # lambda
COPYING = 0.25  # the share of the time over which normal's advice fades out
PLACES = fields(2)
SCALE = np.ones(PLACES["seat_1_crew"].stop, np.float32)
SCALE[PLACES["deck_size"]], SCALE[PLACES["unseen"]], SCALE[PLACES["hand"]] = 1 / 30, 1 / 6, 1 / 2
SCALE[PLACES["seat_0_hand_size"]] = SCALE[PLACES["seat_1_hand_size"]] = 1 / 4


def features(observations):
    """Numbers near 1, and a few thresholds that a small network would be slow to find."""
    hand, deck = observations[:, PLACES["hand"]][:, :8], observations[:, PLACES["deck_size"]]
    heist = hand[:, :3].all(1, keepdims=True)
    steps = [hand > 0, hand > 1, heist, deck < np.array([1, 3, 5, 9])]
    return np.hstack([observations * SCALE, *steps], dtype=np.float32)


def forward(weights, inputs, masks):
    """The chance of each action, the value, and each layer's input."""
    layers = [inputs]
    for weight, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        layers.append(np.maximum(layers[-1] @ weight + bias, 0))
    outputs = layers[-1] @ weights[-2] + weights[-1]
    scores = np.where(masks, outputs[:, :-1], -np.inf)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True), outputs[:, -1], layers


def backward(weights, layers, slope):
    """From the loss's slope at the outputs to its slope at every weight."""
    slopes = []
    for index in reversed(range(len(layers))):
        slopes[:0] = [layers[index].T @ slope, slope.sum(0)]
        if index:
            slope = (slope @ weights[2 * index].T) * (layers[index] > 0)
    return slopes


def gather(weights, batch, step, rng):
    """Play STEPS choices in every game, and work out how much each did better than expected."""
    played = []
    for turn in range(STEPS + 1):
        inputs, masks = features(step.observation), step.mask
        chances, values, _ = forward(weights, inputs, masks)
        if turn == STEPS:
            break
        totals = chances.cumsum(1)
        actions = (totals <= rng.random((GAMES, 1)) * totals[:, -1:]).sum(1)
        choice = (inputs, masks, actions, chances[np.arange(GAMES), actions], batch.advice())
        step = batch.step(actions)
        played.append((choice, values, step))
    samples, ahead = [], values
    for choice, values, after in reversed(played):
        outcome = np.where(after.done, after.reward[:, 0], ahead)
        samples.append((*choice, outcome, outcome - values))
        ahead = TRACE * outcome + (1 - TRACE) * values
    return [np.concatenate(column) for column in zip(*samples, strict=True)], step


def slopes_of(weights, lesson, copying):
    inputs, masks, actions, before, advice, outcomes, gains = lesson
    chances, values, layers = forward(weights, inputs, masks)
    one_hot = np.eye(masks.shape[1], dtype=np.float32)
    ratio = chances[np.arange(len(actions)), actions] / before
    pull = np.where(np.where(gains > 0, ratio < 1.25, ratio > 0.8), ratio * gains, 0)
    logs = np.log(chances + 1e-12)
    slope = 4 * pull[:, None] * (chances - one_hot[actions])
    slope += 0.012 * chances * (logs - (chances * logs).sum(1, keepdims=True))  # keep exploring
    slope += copying * (chances - one_hot[advice])
    return backward(weights, layers, np.column_stack([slope, values - outcomes]) / len(actions))


def train(minutes, seed):
    rng = np.random.default_rng(seed)
    batch = Batch(GAMES, players=2, seed=seed, opponents="normal", skip_forced=True)
    step = batch.reset()
    weights = []
    for size in pairwise([features(step.observation).shape[1], 128, 64, len(batch.actions) + 1]):
        weights += [rng.normal(0, size[0] ** -0.5, size), np.zeros(size[1])]
    weights = [weight.astype(np.float32) for weight in weights]
    means, squares = [0 * each for each in weights], [0 * each + 1e-4 for each in weights]
    started, choices = time.process_time(), 0
    while (done := (time.process_time() - started) / (60 * minutes)) < 1 or not choices:
        samples, step = gather(weights, batch, step, rng)
        copying, rate = max(0, 1 - done / COPYING) ** 2, 2e-3 * max(0, 1 - done)
        for rows in rng.permutation(GAMES * STEPS).reshape(-1, LESSON):
            slopes = slopes_of(weights, [column[rows] for column in samples], copying)
            for weight, mean, square, slope in zip(weights, means, squares, slopes, strict=True):
                mean += 0.1 * (slope - mean) + 1e-20  # Adam; the speck averts slow subnormals
                square += 0.01 * (slope**2 - square) + 1e-20
                weight -= rate * mean / (np.sqrt(square) + 1e-8)
        choices += GAMES * STEPS
        if choices % (50 * GAMES * STEPS) == 0:
            print(f"{done:.0%}: {choices:,} choices", flush=True)
    return weights, choices


@cache
def bot():
    """The agent in agent.npz, for the arena, the terminal and the browser table."""
    with np.load(FILE) as stored:
        weights = list(stored.values())

    def policy(observation, mask):
        return forward(weights, features(observation[None]), mask[None])[0].argmax()

    return PolicyBot(policy)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=3, help="of CPU, on one core")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not options.minutes > 0:
        parser.error("--minutes must be above 0")
    with threadpool_limits(1):  # the network is too small to gain from more
        weights, choices = train(options.minutes, options.seed)
    np.savez(FILE, *weights)
    print(f"Saved {FILE}, after {choices:,} choices.")


if __name__ == "__main__":
    main()
