"""A rule set as a table of keys, the form it has in a TOML file and in JSON."""

import json
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any

from beggar.errors import InputError
from beggar.limits import MAX_DEAL_SIZE
from beggar_spec.cards import NUMBERS, PLAIN, SYMBOLS
from beggar_spec.choices.options import Choices
from beggar_spec.choices.patterns import PATTERNS
from beggar_spec.rule_sets import RULE_SETS, RuleSet
from beggar_spec.state import CLOCKWISE, COUNTERCLOCKWISE, Card, Cards, Rules

MAX_DEMAND = 100
REACHES = range(1, 6)
BURNS = range(101)

DIRECTIONS = {"clockwise": CLOCKWISE, "counterclockwise": COUNTERCLOCKWISE}
CARDS = {symbol: card for card, symbol in SYMBOLS.items()} | {"10": 10}
KINDS = {str: "text in quotes", bool: "true or false", Mapping: "a table", list | tuple: "a list"}


def as_table(rule_set: RuleSet) -> dict[str, Any]:
    rules, choices = rule_set.rules, rule_set.options
    return {
        "name": rule_set.name,
        "summary": rule_set.summary,
        "deck": {SYMBOLS[card]: count for card, count in sorted(Counter(rule_set.deck).items())},
        "demands": {
            SYMBOLS[card]: demand
            for card, demand in sorted(rules.demands.items())
            if demand or card not in (PLAIN, *NUMBERS)
        },
        "direction": next(word for word, sign in DIRECTIONS.items() if sign == rules.direction),
        "debt_passes": rules.debt_passes,
        "reach": choices.reach,
        "patterns": list(choices.patterns),
        "burn": choices.burn,
        "back_in": choices.back_in,
        "forfeit": choices.forfeit,
    }


def toml_of(rule_set: RuleSet) -> str:
    # TOML writes text, numbers, lists and truth values as JSON does. Only its tables differ.
    encode = json.JSONEncoder(separators=(", ", " = "), ensure_ascii=False).encode
    return "\n".join(f"{key} = {encode(value)}" for key, value in as_table(rule_set).items())


def from_file(path: Path) -> RuleSet:
    import tomllib

    try:
        return from_table(tomllib.loads(path.read_text(encoding="utf-8-sig")), name=path.stem)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: this is not UTF-8 text, as TOML must be") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error


def from_table(given: Mapping[str, Any], name: str = "custom") -> RuleSet:
    """Each key given replaces that of the `base` rule set."""
    base = RULE_SETS[_one_of("base", given.get("base", "classic"), RULE_SETS)]
    table = as_table(base) | {"base": base.name, "name": name, "summary": f"A variant of {base.name}"}
    for key in given:
        if key not in table:
            raise InputError(f"{key!r} is not a key of a rule set; the keys are {', '.join(table)}")
    table |= given

    deck = _deck(table["deck"])
    rules = Rules(
        _demands(table["demands"]),
        DIRECTIONS[_one_of("direction", table["direction"], DIRECTIONS)],
        _typed("debt_passes", table["debt_passes"], bool),
    )
    rule_set = RuleSet(
        _typed("name", table["name"], str),
        _typed("summary", table["summary"], str),
        base.deck if Counter(deck) == Counter(base.deck) else deck,
        rules,
        _choices(table, given),
    )
    _check_deck(rule_set)
    return _truly_named(rule_set, name)


def _truly_named(rule_set: RuleSet, other_name: str) -> RuleSet:
    """A built-in name only ever means the built-in game, so a changed copy of one takes another."""
    namesake = RULE_SETS.get(rule_set.name.strip().lower())
    if namesake is None or (
        plays_alike(rule_set, namesake) and sorted(rule_set.deck) == sorted(namesake.deck)
    ):
        return rule_set
    return replace(
        rule_set,
        name=f"custom-{namesake.name}" if other_name.strip().lower() in RULE_SETS else other_name,
        summary=f"A variant of {namesake.name}" if rule_set.summary == namesake.summary else rule_set.summary,
    )


def plays_alike(one: RuleSet, other: RuleSet) -> bool:
    """Whether any deal gives the same game under both."""
    return (one.rules, one.choices) == (other.rules, other.choices)


def checked(rule_set: RuleSet) -> RuleSet:
    """A rule set that was built by hand, if it keeps to the limits of a file."""
    rules = rule_set.rules
    if unknown := {*rules.demands, *rule_set.deck} - SYMBOLS.keys():
        raise InputError(f"{unknown.pop()!r} is not a card; the cards are in beggar_spec.cards")
    if rules.direction not in DIRECTIONS.values():
        raise InputError(f"direction: expected 1 or -1, not {rules.direction!r}")
    from_table(as_table(rule_set))
    return _truly_named(rule_set, "custom")


def _demands(given: object) -> dict[Card, int]:
    demands = _by_card("demands", _typed("demands", given, Mapping), MAX_DEMAND)
    if demands.get(PLAIN):
        raise InputError("demands.-: this stands for any plain card, so it demands 0")
    return dict.fromkeys((PLAIN, *NUMBERS), 0) | demands


def _deck(given: object) -> Cards:
    if isinstance(given, str):
        given = Counter("".join(given.replace("10", "T").split()))
    if not isinstance(given, Mapping):
        raise InputError(f'deck: expected cards such as "----JJQQ" or a table of counts, not {given!r}')
    counts = _by_card("deck", given, MAX_DEAL_SIZE)
    if not 2 <= (size := sum(counts.values())) <= MAX_DEAL_SIZE:
        raise InputError(f"deck: expected from 2 to {MAX_DEAL_SIZE:,} cards, not {size:,}")
    return tuple(sorted(Counter(counts).elements()))


def _choices(table: Mapping[str, Any], given: Mapping[str, Any]) -> Choices | None:
    names = _typed("patterns", table["patterns"], list | tuple)
    choices = Choices(
        _number("reach", table["reach"], REACHES),
        tuple(dict.fromkeys(_one_of("patterns", name, PATTERNS) for name in names)),
        _number("burn", table["burn"], BURNS),
        _typed("back_in", table["back_in"], bool),
        _typed("forfeit", table["forfeit"], bool),
    )
    if choices.patterns:
        return choices
    for key in ("burn", "back_in", "forfeit"):
        if key in given and given[key] != Choices._field_defaults[key]:
            raise InputError(f"{key}: this applies to slaps, and with no patterns the game has none")
    return Choices(choices.reach) if choices.reach > 1 else None


def _check_deck(rule_set: RuleSet) -> None:
    if missing := set(rule_set.deck) - set(rule_set.rules.demands):
        symbol = SYMBOLS[min(missing)]
        raise InputError(f"demands: the deck holds {symbol}, so say what it demands (0 makes it plain)")
    if rule_set.needs_ranks and PLAIN in rule_set.deck:
        raise InputError("deck: a game with slaps needs real ranks, not -")


def _by_card(key: str, given: Mapping[str, object], most: int) -> dict[Card, int]:
    numbers = {}
    for symbol, number in given.items():
        card = CARDS.get(str(symbol).upper())
        if card is None:
            raise InputError(
                f"{key}: {symbol!r} is not a card; the cards are {' '.join(SYMBOLS.values())}"
                + (f". Keys that do not belong to [{key}] go above it" if len(str(symbol)) > 2 else "")
            )
        if card in numbers:
            raise InputError(f"{key}.{symbol}: this card is listed twice")
        numbers[card] = _number(f"{key}.{symbol}", number, range(most + 1))
    return numbers


def _number(key: str, value: object, allowed: range) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) not in allowed:
        raise InputError(
            f"{key}: expected a whole number from {allowed[0]} to {allowed[-1]:,}, not {value!r}"
        )
    return int(value)


def _one_of(key: str, value: object, words: Collection[str]) -> str:
    if not isinstance(value, str) or value not in words:
        raise InputError(f"{key}: {value!r} is not one of {', '.join(words)}")
    return value


def _typed(key: str, value: object, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise InputError(f"{key}: expected {KINDS[kind]}, not {value!r}")
    return value
