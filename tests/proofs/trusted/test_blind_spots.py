import itertools
import os
from functools import cache
from random import random
from typing import NamedTuple

import pytest

from beggar_proofs.trusted.programs.calls import Call
from beggar_spec.frozen import FrozenDict
from tests.proofs.proving import assert_refused

CALLS = itertools.count()
TABLE = {"calls": 0}
NESTED = (1, [])
CONSTANTS = FrozenDict({"one": (1, "2", range(3))})


def uses_is(card):
    return card is None


def uses_match(card):
    match card:
        case ():
            return True


def maps_a_type(cards):
    return map(type, cards)


def reads_a_term(card):
    return card.term


def counts_its_calls(_):
    return next(CALLS)


def reads_a_table_that_can_change(_):
    return TABLE["calls"]


def reads_a_nested_list(_):
    return NESTED


def remembers(card, seen=[]):  # noqa: B006
    return card in seen


def marks_itself(card):
    alias = marks_itself
    alias.last = card


def throws_dice(_):
    return random()


def asks_the_system(_):
    return os.getpid()


@cache
def cached(card):
    return [card]


def calls_a_cache(card):
    return cached(card)


def calls_another(card):
    return [uses_is(each) for each in (card,)]


class Odd(NamedTuple):
    card: int

    @property
    def identity(self):
        return id(self)


class Hoard:
    kept = []  # noqa: RUF012


def makes_an_odd_record(card):
    return Odd(card)


def names_a_hoard(_):
    return Hoard


def is_honest(cards: "str", text: str = "") -> str:
    changed: list[type] = list(cards)
    changed[0] = CONSTANTS["one"]
    return text


@pytest.mark.parametrize(
    ("function", "spot"),
    [
        (uses_is, "`is`"),
        (uses_match, "`match`"),
        (maps_a_type, "`type`"),
        (reads_a_term, "`card.term`"),
        (counts_its_calls, "which a proof cannot follow"),
        (reads_a_table_that_can_change, "`TABLE`"),
        (reads_a_nested_list, "`NESTED`"),
        (remembers, "a default value"),
        (marks_itself, "`alias.last`"),
        (throws_dice, "`random`"),
        (asks_the_system, "`os`"),
        (calls_a_cache, "`cached`"),
        (calls_another, "uses_is uses `is`"),
        (makes_an_odd_record, "identity uses `id`"),
        (names_a_hoard, "`Hoard`"),
    ],
)
def test_each_kind_is_refused(function, spot):
    assert_refused(lambda: Call(function, 0), spot)


def test_the_class_of_an_argument_is_read_too():
    assert Call(is_honest, (0,))
    assert_refused(lambda: Call(is_honest, Odd(0)), "identity uses `id`")
