"""Train `hard`'s networks by self-play, and write their weights into the package.

    python -m training.train_hard duel|crowd MINUTES [CHECKPOINT]

It needs PyTorch, and counts minutes of CPU on one core. The instinct learns by policy gradient
(PPO), after a short spell of copying `normal`; it also learns to guess its neighbours' hands. The
judge sees every hand and learns each seat's chance of winning by TD(lambda).
"""

import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import nn

from timebandits.bots import neural
from timebandits.bots.neural.inputs import (
    CHOICE_WIDTH,
    CHOICES,
    GROUPS,
    others_width,
    outlook_width,
)
from timebandits.bots.neural.network import weights_name
from timebandits.bots.observation import MOMENT_WIDTH
from training.matches import Matches

GAMES = 2048
STEPS = 24
BATCH = 2048
TRACE = 0.6  # lambda
ACTIONS = torch.tensor(CHOICES)
ILLEGAL = -1e4


def layers(*widths):
    stack = []
    for inputs, outputs in pairwise(widths):
        stack += [nn.Linear(inputs, outputs), nn.ReLU(inplace=True)]
    return nn.Sequential(*stack[:-1])


def through(stack, inputs):
    """Half precision nearly doubles the speed; the last layer needs it in full."""
    with torch.autocast("cpu", torch.bfloat16):
        hidden = stack[:-1](inputs)
    return stack[-1](hidden.float())


class Learner(nn.Module):
    def __init__(self, duel, sample):
        super().__init__()
        self.duel = duel
        self.outlook = outlook_width(duel)
        known = self.outlook + others_width(duel)
        self.instinct = layers(self.outlook, 160, 96, CHOICE_WIDTH + GROUPS * (1 if duel else 2))
        self.judge = layers(known, 128, 64, 2 if duel else 6)
        self.register_buffer("middle", sample[:, :known].mean(0))
        self.register_buffer("scale", 1 / sample[:, :known].std(0).clamp(min=0.5))

    def forward(self, rows, players):
        """Log chances of each choice, guesses at hands, and log chances of each seat's winning."""
        inputs = (rows[:, :-CHOICE_WIDTH] - self.middle).mul_(self.scale)
        scores = through(self.instinct, inputs[:, : self.outlook])
        choices = scores[:, :CHOICE_WIDTH] + ILLEGAL * (1 - rows[:, -CHOICE_WIDTH:])
        seats = through(self.judge, inputs)
        seats = seats + ILLEGAL * (torch.arange(seats.shape[1]) >= players[:, None])
        return choices.log_softmax(1), scores[:, CHOICE_WIDTH:], seats.log_softmax(1)

    def guessing_loss(self, rows, guesses):
        hands = rows[:, self.outlook : self.outlook + guesses.shape[1]].view(len(rows), -1, GROUPS)
        roles = rows[:, MOMENT_WIDTH - 15 : MOMENT_WIDTH]
        unseen = torch.cat([roles[:, : GROUPS - 1], roles[:, GROUPS - 1 :].sum(1, True)], 1)
        shares = (guesses.view(hands.shape) + (unseen + 1e-4).log()[:, None]).log_softmax(2)
        return -(hands * shares).sum(2).mean()

    def export(self):
        arrays = {}
        for part in ("instinct", "judge"):
            for index, layer in enumerate(getattr(self, part)[::2]):
                weight, bias = layer.weight.detach().T, layer.bias.detach()
                if index == 0:
                    weight = (weight * self.scale[: len(weight), None]).half().float()
                    bias = bias - self.middle[: len(weight)] @ weight
                arrays[f"{part}_weight{index}"] = weight.contiguous().half().numpy()
                arrays[f"{part}_bias{index}"] = bias.numpy()
        np.savez_compressed(Path(neural.__file__).with_name(weights_name(self.duel)), **arrays)


@torch.no_grad()
def gather(learner, matches, copying):
    """Play STEPS choices in every game, and work out what each turned out to be worth."""
    players = torch.from_numpy(matches.players)
    steps = []
    for step in range(STEPS + 1):
        rows = torch.tensor(matches.rows)
        choices, _, seats = learner(rows.float(), players)
        # The judge counts from the mover. `order` is the real seat of each of its outputs.
        places = torch.arange(seats.shape[1])
        turned = (torch.from_numpy(matches.movers())[:, None] + places) % players[:, None]
        order = torch.where(places < players[:, None], turned, places)
        chances = torch.zeros_like(seats).scatter_(1, order, seats.exp())
        if step == STEPS:
            break
        chosen = (choices.exp().cumsum(1) < torch.rand(GAMES, 1).clamp(1e-4, 0.9999)).sum(1)
        advice = torch.from_numpy(matches.advice()) if copying else chosen
        winners = torch.from_numpy(matches.play(ACTIONS[chosen]))
        odds = choices.gather(1, chosen[:, None])[:, 0]
        steps.append((rows, chosen, odds, advice, order, chances, winners))
    samples = []
    ahead = chances
    for rows, chosen, odds, advice, order, chances, winners in reversed(steps):
        ended = winners[:, None]
        outcome = torch.where(ended >= 0, (ended == places).float(), ahead)
        gain = (outcome - chances).gather(1, order[:, :1])[:, 0]
        samples.append((rows, players, chosen, odds, advice, gain, outcome.gather(1, order)))
        ahead = TRACE * outcome + (1 - TRACE) * chances
    return [torch.cat(column) for column in zip(*samples, strict=True)]


def learn(learner, optimiser, samples, curiosity, copying):
    for batch in torch.randperm(GAMES * STEPS).split(BATCH):
        rows, players, chosen, odds, advice, gain, outcome = (each[batch] for each in samples)
        rows = rows.float()
        choices, guesses, seats = learner(rows, players)
        ratio = (choices.gather(1, chosen[:, None])[:, 0] - odds).exp()
        reward = torch.minimum(ratio * gain, ratio.clamp(0.8, 1.25) * gain).mean()
        variety = -(choices.exp() * choices).sum(1).mean()
        loss = -10 * (reward + curiosity * variety) - (outcome * seats).sum(1).mean()
        loss += 0.05 * learner.guessing_loss(rows, guesses)
        if copying:
            advised = (advice[:, None] == ACTIONS) * rows[:, -CHOICE_WIDTH:]
            loss -= copying * (advised * choices).sum(1).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()


def train(duel, minutes, checkpoint):
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    resuming = checkpoint is not None and checkpoint.exists()
    matches = Matches(duel, GAMES, seed=time.time_ns() if resuming else 1)
    for _ in range(60):
        matches.play(torch.from_numpy(matches.advice()))
    learner = Learner(duel, torch.tensor(matches.rows).float())
    if resuming:
        learner.load_state_dict(torch.load(checkpoint))
    optimiser = torch.optim.Adam(learner.parameters(), betas=(0.9, 0.99), fused=True)
    started, rounds = time.process_time(), 0
    while (done := (time.process_time() - started) / (60 * minutes)) < 1:
        copying = 0 if resuming else max(0, 0.3 * (1 - rounds / 60))
        optimiser.param_groups[0]["lr"] = (4e-4 if resuming else 1e-3) * (1 - done) + 1e-5
        curiosity = (0.0006 if resuming else 0.002) * (1 - done) + 0.0006
        learn(learner, optimiser, gather(learner, matches, copying), curiosity, copying)
        rounds += 1
        if rounds % 100 == 0:
            print(f"{done:.0%}: {rounds * GAMES * STEPS:,} choices", flush=True)
            save(learner, checkpoint)
    save(learner, checkpoint)


def save(learner, checkpoint):
    learner.export()
    if checkpoint:
        torch.save(learner.state_dict(), checkpoint)


if __name__ == "__main__":
    train(sys.argv[1] == "duel", float(sys.argv[2]), Path(sys.argv[3]) if sys.argv[3:] else None)
