"""`hard`'s two networks in PyTorch, and how they learn.

The instinct learns by policy gradient (PPO), and also to guess its neighbours' hands. The judge
sees every hand and learns each seat's chance of winning by TD(lambda).
"""

import time
from itertools import pairwise

import numpy as np
import torch
from torch import nn

from timebandits.adapters.encoding import fields
from timebandits.bots.neural.inputs import GROUPS, choices, outlook_width, row_width
from timebandits.bots.neural.rollout import group
from timebandits.bots.observation import width
from timebandits.engine.core.numbers import numbers_of

STEPS = 24
BATCH = 2048
TRACE = 0.6  # lambda
ILLEGAL = -1e4
PARTS = ("instinct", "judge")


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
    def __init__(self, matches):
        super().__init__()
        self.players, self.rules = players, rules = matches.room, matches.rules
        self.choices = len(choices(players, rules))
        self.outlook = outlook_width(players, rules)
        known = row_width(players, rules) - self.choices
        self.instinct = layers(self.outlook, 160, 96, self.choices + GROUPS * min(players - 1, 2))
        self.judge = layers(known, 128, 64, players)
        for _ in range(60):
            matches.play(matches.advice())
        sample = torch.tensor(matches.rows[:, :known]).float()
        self.register_buffer("middle", sample.mean(0))
        self.register_buffer("scale", 1 / sample.std(0).clamp(min=0.5))
        self.unseen_columns, self.groups = self._unseen()

    def _unseen(self):
        """The columns that count unseen cards, and a matrix that adds them up by group."""
        places, columns = fields(self.players, self.rules), torch.arange(self.outlook)
        invented = columns[self.outlook - width(self.players, self.rules) :]  # they end both
        unseen = torch.cat(
            [columns[places["unseen"]], invented[places.get("invented_unseen", slice(0))]]
        )
        numbers = numbers_of(self.rules, self.players)
        return unseen, torch.eye(GROUPS)[[group(numbers, role) for role in range(len(unseen))]]

    def forward(self, rows, players):
        """Log chances of each choice, guesses at hands, and log chances of each seat's winning."""
        inputs = (rows[:, : -self.choices] - self.middle).mul_(self.scale)
        scores = through(self.instinct, inputs[:, : self.outlook])
        odds = scores[:, : self.choices] + ILLEGAL * (1 - rows[:, -self.choices :])
        seats = through(self.judge, inputs)
        seats = seats + ILLEGAL * (torch.arange(seats.shape[1]) >= players[:, None])
        return odds.log_softmax(1), scores[:, self.choices :], seats.log_softmax(1)

    def guessing_loss(self, rows, guesses):
        hands = rows[:, self.outlook : self.outlook + guesses.shape[1]].view(len(rows), -1, GROUPS)
        unseen = rows[:, self.unseen_columns] @ self.groups
        shares = (guesses.view(hands.shape) + (unseen + 1e-4).log()[:, None]).log_softmax(2)
        return -(hands * shares).sum(2).mean()

    @torch.no_grad()
    def load(self, path):
        """Take up exported weights. Those of the published game fit an expansion too."""
        stored = {name: torch.from_numpy(array).float() for name, array in np.load(path).items()}
        outlook = len(stored["instinct_weight0"])
        for part in PARTS:
            for index, layer in enumerate(getattr(self, part)[::2]):
                weight, bias = stored[f"{part}_weight{index}"], stored[f"{part}_bias{index}"]
                if index == 0:  # inputs that are new start with no say
                    weight = widened(weight, outlook, self.outlook - outlook)
                    weight = widened(weight, len(weight), layer.in_features - len(weight))
                    bias = bias + self.middle[: len(weight)] @ weight
                    weight = weight / self.scale[: len(weight), None]
                if new := layer.out_features - len(bias):
                    weight = widened(weight.T, self.choices - new, new).T
                    bias = widened(bias, self.choices - new, new)
                layer.weight.copy_(weight.T)
                layer.bias.copy_(bias)

    def export(self, path):
        arrays = {}
        for part in PARTS:
            for index, layer in enumerate(getattr(self, part)[::2]):
                weight, bias = layer.weight.detach().T, layer.bias.detach()
                if index == 0:
                    weight = (weight * self.scale[: len(weight), None]).half().float()
                    bias = bias - self.middle[: len(weight)] @ weight
                arrays[f"{part}_weight{index}"] = weight.contiguous().half().numpy()
                arrays[f"{part}_bias{index}"] = bias.numpy()
        np.savez_compressed(path, **arrays)


def widened(values, place, rows):
    return torch.cat([values[:place], torch.zeros(rows, *values.shape[1:]), values[place:]])


@torch.no_grad()
def gather(learner, matches, copying):
    """Play STEPS choices in every game, and work out what each turned out to be worth."""
    players = torch.from_numpy(matches.players)
    steps = []
    for step in range(STEPS + 1):
        rows, counts = torch.from_numpy(matches.rows), torch.from_numpy(matches.learning())
        odds, _, seats = learner(rows.float(), players)
        # The judge counts from the mover. `order` is the real seat of each of its outputs.
        places = torch.arange(seats.shape[1])
        turned = (torch.from_numpy(matches.movers)[:, None] + places) % players[:, None]
        order = torch.where(places < players[:, None], turned, places)
        chances = torch.zeros_like(seats).scatter_(1, order, seats.exp())
        if step == STEPS:
            break
        lots = torch.rand(len(rows), 1).clamp(1e-4, 0.9999)
        chosen = (odds.exp().cumsum(1) < lots).sum(1)
        advice = torch.from_numpy(matches.advice()) if copying else chosen
        winners = torch.from_numpy(matches.play(matches.actions[chosen.numpy()]))
        odds = odds.gather(1, chosen[:, None])[:, 0]
        steps.append((rows, counts, chosen, odds, advice, order, chances, winners))
    samples = []
    ahead = chances
    for rows, counts, chosen, odds, advice, order, chances, winners in reversed(steps):
        ended = winners[:, None]
        outcome = torch.where(ended >= 0, (ended == places).float(), ahead)
        gain = (outcome - chances).gather(1, order[:, :1])[:, 0]
        sample = (rows, players, chosen, odds, advice, gain, outcome.gather(1, order))
        samples.append([column[counts] for column in sample])
        ahead = torch.where(counts[:, None], TRACE * outcome + (1 - TRACE) * chances, outcome)
    return [torch.cat(column) for column in zip(*samples, strict=True)]


def learn(learner, optimiser, samples, actions, curiosity, copying):
    size = len(samples[0])
    for batch in torch.randperm(size).tensor_split(max(1, size // BATCH)):
        rows, players, chosen, before, advice, gain, outcome = (each[batch] for each in samples)
        rows = rows.float()
        odds, guesses, seats = learner(rows, players)
        ratio = (odds.gather(1, chosen[:, None])[:, 0] - before).exp()
        reward = torch.minimum(ratio * gain, ratio.clamp(0.8, 1.25) * gain).mean()
        variety = -(odds.exp() * odds).sum(1).mean()
        loss = -10 * (reward + curiosity * variety) - (outcome * seats).sum(1).mean()
        loss += 0.05 * learner.guessing_loss(rows, guesses)
        if copying:
            advised = (advice[:, None] == actions) * rows[:, -learner.choices :]
            loss -= copying * (advised * odds).sum(1).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()


def train(matches, minutes, path, start=None):
    """For minutes of CPU on one core, exporting to `path` as it goes.

    Unless it goes on from weights for the same rules, it begins by copying `normal`.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    learner = Learner(matches)
    resuming = False
    if start is not None:
        learner.load(start)
        resuming = len(np.load(start)["instinct_weight0"]) == learner.outlook
    optimiser = torch.optim.Adam(learner.parameters(), betas=(0.9, 0.99), fused=True)
    actions = torch.from_numpy(matches.actions)
    started, rounds, seen = time.process_time(), 0, 0
    while (done := (time.process_time() - started) / (60 * minutes)) < 1:
        copying = 0 if resuming else max(0, 0.3 * (1 - rounds / 60))
        optimiser.param_groups[0]["lr"] = (4e-4 if resuming else 1e-3) * (1 - done) + 1e-5
        curiosity = (0.0006 if resuming else 0.002) * (1 - done) + 0.0006
        samples = gather(learner, matches, copying)
        learn(learner, optimiser, samples, actions, curiosity, copying)
        rounds, seen = rounds + 1, seen + len(samples[0])
        if rounds % 100 == 0:
            print(f"{done:.0%}: {seen:,} choices", flush=True)
            learner.export(path)
    learner.export(path)
    print(f"It learned from {seen:,} choices in {minutes:g} minutes.")
