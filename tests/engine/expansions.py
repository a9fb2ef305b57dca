"""Seeded random expansions, and the example that the docs show."""

import random
from contextlib import suppress
from pathlib import Path

from timebandits import CARDS, Kind, Rules, RulesError, load_rules
from timebandits.engine import When
from timebandits.engine.rules.data import rules_from_data
from timebandits.engine.rules.effects import EFFECTS, checked_effects
from timebandits.engine.rules.kinds import DANGERS

RAIDERS_FILE = Path(__file__).parents[2] / "examples" / "raiders" / "raiders.toml"
RAIDERS = load_rules(RAIDERS_FILE)


def with_abilities(**options):
    """Rules with a Character for each capitalised keyword, as in `Pansy={"hand_limit": 2}`."""
    names = [name for name in options if name[0].isupper()]
    cards = [{"name": name, "kind": "Character", "ability": options.pop(name)} for name in names]
    return Rules(add=[*cards, *options.pop("add", ())], **options)


def random_ability(rng):
    kinds = {"counts_as": list(Kind), "immune_to": DANGERS}
    while True:
        moment = rng.choice([{}, {"pay": rng.randrange(5)}, {"when": rng.choice(list(When))}])
        effects = rng.sample(EFFECTS, rng.choice([1, 1, 1, 2, 3]))
        ability = moment | {key: rng.choice(kinds.get(key, [1, 1, 2, 2, 3])) for key in effects}
        with suppress(RulesError):
            checked_effects(ability)
            return ability


def random_expansion(seed):
    rng = random.Random(seed)

    def copies():
        return rng.choice([1, 1, 1, 2, 3])

    while True:
        cards = [
            *(
                {"kind": "Character", "ability": random_ability(rng)}
                for _ in range(rng.randint(1, 12))
            ),
            *({"kind": "Treasure", "value": rng.randint(1, 5)} for _ in range(rng.randint(0, 3))),
            *({"kind": rng.choice(list(Kind))} for _ in range(rng.randint(0, 3))),
        ]
        character, *others = [rng.choice(CARDS[:10]), *rng.sample(CARDS[10:], 5)]
        changes = [
            {"card": character.name, "name": "The Boss", "ability": random_ability(rng)},
            {"card": others.pop().name, "copies": copies()},
        ]
        data = {
            "extends": rng.choice(["published", "fair", "quick"]),
            "threats": rng.choice(["left", "anyone"]),
            "last_round": rng.random() < 0.5,
            "remove": [card.name for card in others[: rng.randrange(5)]],
            "add": [
                card | {"name": f"New {number}", "copies": copies()}
                for number, card in enumerate(cards)
            ],
            "change": changes[: rng.randrange(3)],
        }
        with suppress(RulesError):  # too varied a deck
            return rules_from_data(data, f"Expansion {seed}")
