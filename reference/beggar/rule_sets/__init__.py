"""Finding the rule set that a user names."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from beggar.errors import InputError
from beggar.rule_sets.tables import as_table, checked, from_file, from_table
from beggar_spec.rule_sets import RULE_SETS, RuleSet

RulesLike = RuleSet | str | PathLike[str] | Mapping[str, Any]
"""A rule set, its name, the path of its TOML file, or the keys of such a file."""


def load_rules(rules: RulesLike) -> RuleSet:
    """The rule set of this name, or in this TOML file, or with these keys."""
    if isinstance(rules, RuleSet):
        return rules if rules is RULE_SETS.get(rules.name) else checked(rules)
    if isinstance(rules, Mapping):
        return from_table(rules)
    if not isinstance(rules, str | PathLike):
        raise InputError(f"rules are a name, a path, a mapping or a RuleSet, not {type(rules).__name__}")
    if isinstance(rules, str):
        if rules.lower() in RULE_SETS:
            return RULE_SETS[rules.lower()]
        if not set(rules) & set("./\\"):
            raise InputError(
                f"no rule set is named {rules!r}; give a .toml file or one of {', '.join(RULE_SETS)}"
            )
    return from_file(Path(rules))


def stated_rules(stated: object) -> RuleSet:
    """The rules that a deal or a log states. It may come from anyone, so it never names a file."""
    if isinstance(stated, Mapping):
        return from_table(stated)
    if (name := str(stated).strip().lower()) not in RULE_SETS:
        names = ", ".join(RULE_SETS)
        raise InputError(f"expected an object or one of {names}, not {stated!r:.40}; `rules=` takes a file")
    return RULE_SETS[name]


def as_stated(rule_set: RuleSet) -> object:
    return rule_set.name if RULE_SETS.get(rule_set.name) == rule_set else as_table(rule_set)


def refuse_choices(rule_set: RuleSet) -> None:
    if rule_set.choices:
        raise InputError(
            f"in {rule_set.name} the players choose, so a deal alone has no outcome; "
            "referee, play and search take such games"
        )
