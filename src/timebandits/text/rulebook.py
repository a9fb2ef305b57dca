"""The whole game, taught under the rules in force."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from timebandits.engine import Card, Kind, Rules, Threats, When
from timebandits.engine.rules.by_place import ByPlace
from timebandits.engine.rules.presets import FAIR, LEGENDS, QUICK
from timebandits.engine.rules.roles import PUBLISHED_ROLES
from timebandits.engine.rules.ruleset import PUBLISHED
from timebandits.text.cards import (
    DANGERS,
    HEIST,
    TIME_OF_LEGENDS,
    any_of,
    beaten_by,
    effect,
    score_unit,
    value,
)
from timebandits.text.result import tie_breaks
from timebandits.text.words import counted, listed

PLACES: Final = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_THREATS: Final = {
    Threats.LEFT: "The player on your left may threaten you with one Foe, God or Delay.",
    Threats.ANYONE: "From your left, each rival in turn may threaten you with a Foe, God or Delay, "
    "until one does.",
}
_EVENTS: Final = "First you may play one Event: do what it says, and discard it. "
_RULINGS: Final = {  # by the moment or the effect that calls for each
    When.TURN: "“As your turn begins” is just after your draw in step 1, and not in a missed turn.",
    "rob": "A robber takes the most valuable Treasure in a pile, crew or no crew; "
    "that is no steal.",
    "rivals_discard": "Rivals choose what they discard, from the left.",
    "salvage": "A card that takes from the discards cannot itself be taken from them.",
    "miss": "Missed turns add up.",
    "rivals_miss": "When each rival must miss turns, any that they were to miss already count.",
}


class Section(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]


def rulebook(rules: Rules) -> list[Section]:
    sections = [
        Section("The idea", _idea()),
        Section("Setting up", _setting_up(rules)),
        Section("Cards dealt", _by_place(rules, rules.deal, rules.hand_sizes)),
        Section("Your turn", _turn(rules)),
        Section("Hand limits", _by_place(rules, rules.hand_limit, rules.hand_limits)),
        Section("Dangers", _dangers(rules)),
        Section("Characters", _characters(rules)),
        Section("Other abilities", _other_abilities(rules)),
        Section("Rulings", _rulings(rules)),
        Section("On paper only", _on_paper(rules)),
        Section("Winning", _winning(rules)),
        Section("Changes to the deck", _deck_changes(rules)),
    ]
    return [section for section in sections if section.paragraphs]


def gist(rules: Rules) -> str:
    """Why a table might choose these rules."""
    gists = {
        PUBLISHED: "The original game: going first is an advantage.",
        FAIR: "Hand limits differ by place, so that every place wins about as often.",
        QUICK: "Draw more cards, and finish in half as many turns.",
        LEGENDS: "The expansion: new Characters, richer Treasures, and few idle turns.",
    }
    return gists.get(rules, "House rules.")


def turn_summary(rules: Rules, place: int) -> list[tuple[str, str]]:
    """Each phase of a turn with one line on it, for the player aid of a place in turn order."""
    rival = "Any one rival" if rules.threats is Threats.ANYONE else "The player on your left"
    return [
        ("Luck", f"Draw {counted(rules.draw, 'card')}."),
        ("Travel", f"You may play {'an Event, ' * has_events(rules)}a Travel, then a Location."),
        ("Recruit", "You may play one Character."),
        ("Steal", "Just reached a Location? Play a Treasure."),
        ("Danger", f"{rival} may threaten you."),
        ("Discard", _keeping(rules, place)),
    ]


def has_events(rules: Rules) -> bool:
    return any(card.kind is Kind.EVENT for card in rules.printed)


def _idea() -> tuple[str, ...]:
    return (
        "You have the stolen map of time and space. Jump through history, gather a crew, and "
        "make off with more Treasure than anyone else.",
        f"{HEIST}. Play all three in one turn, and the Treasure is yours.",
    )


def _setting_up(rules: Rules) -> tuple[str, ...]:
    return (
        f"For {_player_counts(rules.player_counts)}. The shortest goes first, and play passes to "
        f"the left. Everyone starts in the {TIME_OF_LEGENDS}, where there is nothing to steal.",
        *_laying_out_crews(rules),
        f"Shuffle the {len(rules.deck)} cards{_and_paper(rules)}. {_dealing(rules)} "
        "Hands are secret; whatever is played or discarded lies face up.",
    )


def starting_crews(rules: Rules) -> list[str]:
    crews = zip(PLACES, rules.crew, strict=False)
    return [f"the {place} player starts with {listed(crew)}" for place, crew in crews if crew]


def _laying_out_crews(rules: Rules) -> list[str]:
    if not (crews := starting_crews(rules)):
        return []
    spare = " Any for a place that nobody has stay out of the game." * (len(rules.crew) > 2)
    return [f"First lay out the crews: {'; '.join(crews)}. They do not count as recruited.{spare}"]


def _and_paper(rules: Rules) -> str:
    more = len(rules.printed) - len(rules.cards)
    return f" ({len(rules.deck) + more} in the printed deck)" if more else ""


def _player_counts(counts: Sequence[int]) -> str:
    return f"{_span(counts)} players"


def _span(counts: Sequence[int]) -> str:
    unbroken = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]} to {counts[-1]}" if unbroken else listed(counts, "or")


def _dealing(rules: Rules) -> str:
    if isinstance(rules.deal, int):
        return f"Deal {counted(rules.deal, 'card')} each." if rules.deal else "Hands start empty."
    return "Deal each player the number listed below."


def _discarding(rules: Rules) -> str:
    if isinstance(rules.hand_limit, int):
        return f"If you hold more than your hand limit of {rules.hand_limit}, discard down to it."
    return "If you hold more than your hand limit, listed below, discard down to it."


def _by_place(
    rules: Rules, rule: ByPlace, numbers: Callable[[int], Sequence[int]]
) -> tuple[str, ...]:
    """A line for each player count, as in "3 players: 5, 6, 7". A plain number needs none."""
    if isinstance(rule, int):
        return ()
    counts_by_row: dict[str, list[int]] = defaultdict(list)
    for players in rules.player_counts:
        sizes = numbers(players)
        row = f"{sizes[0]} each" if len(set(sizes)) == 1 else ", ".join(map(str, sizes))
        counts_by_row[row].append(players)
    return (
        "In turn order, from the first player to the last.",
        *(f"{_player_counts(counts)}: {row}" for row, counts in counts_by_row.items()),
    )


def _keeping(rules: Rules, place: int) -> str:
    """As in "Keep at most 5 cards.", or "Keep 7 (3 players), 5 (4), 6 (5 or 6)."."""
    counts_by_limit: dict[int, list[int]] = defaultdict(list)
    for players in rules.player_counts:
        if place < players:
            counts_by_limit[rules.hand_limits(players)[place]].append(players)
    (limit, counts), *others = counts_by_limit.items()
    if not others:
        return f"Keep at most {counted(limit, 'card')}." if limit else "Discard your whole hand."
    rest = "".join(f", {limit} ({_span(counts)})" for limit, counts in others)
    return f"Keep {limit} ({_player_counts(counts)}){rest}."


def _turn(rules: Rules) -> tuple[str, ...]:
    return (
        f"1. Luck. Draw {counted(rules.draw, 'card')}.",
        f"2. Travel. {_EVENTS * has_events(rules)}You may play a Travel. "
        "Discard the Location that you were at, then play a new "
        f"one in front of you, or else go to the {TIME_OF_LEGENDS}.",
        "3. Recruit. You may play one Character in front of you, to join your crew.",
        "4. Steal. If you reached a Location in step 2, you may play one Treasure to your pile. "
        "Staying on from an earlier turn does not count.",
        f"5. Danger. {_THREATS[rules.threats]}",
        f"6. Discard. {_discarding(rules)}",
    )


def _dangers(rules: Rules) -> tuple[str, ...]:
    answers = " ".join(f"A {kind} is beaten by {any_of(beaten_by(kind))}." for kind in DANGERS)
    trapped = (
        f"If you do not answer a Delay, miss {counted(rules.turns_missed, 'turn')}. While trapped "
        "you draw nothing and cannot be threatened, but you can still threaten."
    )
    return (
        f"You may answer a danger with one card, and both are discarded. {answers}",
        "Escaping by Travel moves you as any Travel does, but too late to steal.",
        "If you do not answer a Foe or God, discard a Character of your choice from your crew or, "
        "if you have none, a Treasure from your pile. "
        + (trapped if rules.turns_missed else "Under these rules, a Delay does no harm."),
    )


def _characters(rules: Rules) -> tuple[str, ...]:
    alike = _alike([card for card in rules.cards if card.kind is Kind.CHARACTER], rules)
    if not alike:
        return ()
    return (
        f"An ability works while its Character is in your crew. {_adding_up(rules)} To "
        "pay, discard from your hand. You may pay to draw as often as you like in your turn, even "
        "when facing a danger.",
        *alike,
    )


def _other_abilities(rules: Rules) -> tuple[str, ...]:
    cards = [card for card in rules.cards if card.ability and card.kind is not Kind.CHARACTER]
    if not cards:
        return ()
    played = "A card that you pay with, or discard, has not been played, and does nothing."
    return (played, *_alike(cards, rules))


def _on_paper(rules: Rules) -> tuple[str, ...]:
    if not rules.paper_cards:
        return ()
    return (left_out(rules), *_alike(rules.paper_cards, rules))


def left_out(rules: Rules) -> str:
    """Empty unless some card has `paper_text`."""
    if not (cards := rules.paper_cards):
        return ""
    verb = "is" if len(cards) == 1 else "are"
    return f"{listed(cards)} {verb} for the printed deck only, and left out of games on screen."


def _alike(cards: Sequence[Card], rules: Rules) -> list[str]:
    """A line for each way in which these cards play."""
    alike: dict[str, list[Card]] = defaultdict(list)
    for card in dict.fromkeys(cards):
        alike[effect(card, rules)].append(card)
    return [f"{listed(those)}: {words}" for words, those in alike.items()]


def _adding_up(rules: Rules) -> str:
    if any(effects.when for effects in rules.roles.effects[PUBLISHED_ROLES:]):
        return "Hand limit bonuses add up, as do draws and discards."
    return "Only hand limit bonuses add up."


def _rulings(rules: Rules) -> tuple[str, ...]:
    """On the invented effects that this deck has."""
    invented = rules.roles.effects[PUBLISHED_ROLES:]
    used = {part for effects in invented for part in (effects.when, *effects.does)}
    rulings = [ruling for part, ruling in _RULINGS.items() if part in used]
    if any(len(effects.does) > 1 for effects in invented):
        rulings.insert(0, "Do all that an ability says, in the order in which it says it.")
    return tuple(rulings)


def _winning(rules: Rules) -> tuple[str, ...]:
    end = "The game ends when a turn would begin and it is empty."
    if rules.last_round:
        end = "Once it is empty, finish the round: the game ends when play returns to the shortest."
    most = f"{score_unit(rules)}s"
    values = " A Treasure is worth 1 point unless it says otherwise." if rules.has_values else ""
    return (
        f"The deck is never reshuffled. {end} Whoever has the most {most} in their pile wins."
        f"{values} Ties go to {tie_breaks(rules)}.",
    )


def _deck_changes(rules: Rules) -> tuple[str, ...]:
    added = [_described(card) for card in rules.add]
    changed = [
        _described(card) if card.name == card.original else f"{card.original} to {_described(card)}"
        for card in rules.change
    ]
    changes = (("Take out", rules.remove), ("Add", added), ("Change", changed))
    return tuple(f"{verb} {listed(cards)}." for verb, cards in changes if cards)


def _described(card: Card) -> str:
    worth = f", {value(card)}" if card.value != 1 else ""
    copies = f", {card.copies} copies" if card.copies > 1 else ""
    return f"{card} ({card.kind}{worth}{copies})"
