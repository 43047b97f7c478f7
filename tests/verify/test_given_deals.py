"""Deals and positions that a user gives come back with the specification's outcome, each in its own place."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

import beggar
from beggar import many, oracle
from beggar.records import all_records
from beggar_spec.game import PLAYERS, deal_out, play_from
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import CLOCKWISE, COUNTERCLOCKWISE, State
from tests.deals import RULES, cut, hands

HOUSES = {
    f"{name}{'-debts-pass' * passes}": {"direction": direction, "debt_passes": passes}
    for name, direction in (("clockwise", CLOCKWISE), ("counterclockwise", COUNTERCLOCKWISE))
    for passes in (False, True)
}
in_every_house = pytest.mark.parametrize("house", HOUSES)

BUDGET = 60
FIELDS = "status", "cards", "tricks", "winner", "entry_cards", "entry_tricks", "period_cards", "period_tricks"


def rule_set(house):
    return replace(CLASSIC, name="house", rules=replace(CLASSIC.rules, **HOUSES[house]))


def written(deal):
    return "/".join("".join("-JQKA"[card] for card in hand) for hand in deal)


@cache
def expected(text, house="clockwise"):
    """The figures of a position in dashes, which is read here without the product's reader."""
    cards, _, leader = text.partition("@")
    seat = int(leader or 1) - 1
    start = State(hands(cards), turn=seat, claimant=seat)
    return figures(play_from(replace(RULES, **HOUSES[house]), start, BUDGET))


def figures(outcome):
    known = vars(outcome) | (vars(outcome.loop) if outcome.loop else {})
    return tuple(known.get(field) or 0 for field in FIELDS)


@cache
def positions():
    """Three for each choice of the seats that hold cards and of the leader among them."""
    generator, texts = random.Random(1), []
    for players in PLAYERS:
        for holds, leader, _ in product(product((0, 1), repeat=players), range(players), range(3)):
            deal = [
                generator.choices(range(5), (12, 4, 1, 1, 1), k=held * generator.randint(1, 6))
                for held in holds
            ]
            if holds[leader]:
                texts.append(written(deal) + f"@{leader + 1}" * (leader > 0 or not all(holds)))
    return texts


def whole_deals():
    return [text for text in positions() if "@" not in text] + ["J--/-J-"]


def assert_results(results, texts, house="clockwise"):
    """Through each way of reading them."""
    right, columns = [expected(text, house) for text in texts], results.as_columns()
    assert list(zip(*(columns[field].tolist() for field in FIELDS), strict=True)) == right
    assert columns["deal"].tolist() == texts
    assert [(each.deal, figures(each)) for each in results] == list(zip(texts, right, strict=True))
    for index in 0, len(texts) // 2, -1:
        assert (results[index].deal, figures(results[index])) == (texts[index], right[index])


def test_the_positions_end_in_every_way():
    ends = {(status, winner) for status, _, _, winner, *_ in map(expected, positions())}
    assert ends == {("loop", 0), ("unfinished", 0), *(("finished", seat + 1) for seat in range(6))}


@in_every_house
def test_play_many_with_any_seats_empty(house):
    assert_results(beggar.play_many(positions(), rule_set(house), max_cards=BUDGET), positions(), house)


@pytest.mark.parametrize("mixed", [(0,), (1,), (2,), (0, 1, 2)], ids=str)
def test_play_many_with_positions_in_some_chunks(mixed):
    """A chunk of whole deals goes to the engine unread, and any other is read deal by deal."""
    generator, texts = random.Random(1), []
    for chunk, size in enumerate([many.DEALS_AT_ONCE, many.DEALS_AT_ONCE, 100]):
        texts += generator.choices(positions() if chunk in mixed else whole_deals(), k=size)
    assert_results(beggar.play_many(texts, max_cards=BUDGET), texts)


def test_play_many_plays_each_record_by_its_own_rules():
    records, others = all_records(), ["-Q/J-@2"] * (many.DEALS_AT_ONCE - 3)
    results = beggar.play_many(others + [record.name for record in records])
    assert list(map(figures, results[: len(others)])) == list(map(expected, others))
    for record, outcome in zip(records, results[len(others) :], strict=True):
        assert {key: outcome.as_json()[key] for key in record.reported} == record.reported


@in_every_house
@pytest.mark.parametrize("one_by_one", [False, True], ids=["cut", "dealt out"])
@pytest.mark.parametrize("players", PLAYERS)
def test_play_many_with_an_array(players, one_by_one, house):
    """Enough deals for the crowd lanes, in a type and an order that the engine does not use."""
    array = np.random.default_rng(players).choice([0] * 8 + [1, 1, 2, 3, 4], (17, 100)).astype(np.int16).T
    deals = [deal_out(tuple(row), players) for row in array.tolist()]
    if not one_by_one:
        deals = [cut(row, np.cumsum([len(hand) for hand in deals[0][:-1]])) for row in array.tolist()]
    results = beggar.play_many(array, rule_set(house), players=players, deal_out=one_by_one, max_cards=BUDGET)
    assert_results(results, list(map(written, deals)), house)


@in_every_house
@pytest.mark.parametrize("work", [0, 200], ids=["on the engine", "handed over midway"])
def test_play_with_any_seats_empty(work, house, monkeypatch):
    monkeypatch.setattr(oracle, "SPECIFICATION_WORK", work)
    rules = rule_set(house)
    for text in positions():
        outcome = beggar.play(text, rules, max_cards=BUDGET)
        assert (outcome.deal, figures(outcome)) == (text, expected(text, house))


@pytest.mark.parametrize("text", ["-Q---K-A//--J-K---Q@3", "J--//-J-@1", "--Q--K--/-A---J--K/--Q-A---"])
def test_play_wherever_the_engine_takes_over(text, monkeypatch):
    for cards in range(BUDGET + 2):
        monkeypatch.setattr(oracle, "SPECIFICATION_WORK", cards * sum(map(text.count, "-JQKA")))
        assert figures(beggar.play(text, max_cards=BUDGET)) == expected(text)


@pytest.mark.parametrize("work", [0, 20_000, 10**12], ids=["engine", "both", "specification"])
@pytest.mark.parametrize("texts", [positions, whole_deals])
def test_batch(texts, work, run, monkeypatch):
    monkeypatch.setattr(oracle, "SPECIFICATION_WORK", work)
    result = run("batch", "--max-cards", BUDGET, "-", stdin="\n".join(texts()))
    lines = [line | (line["loop"] or {}) for line in map(json.loads, result.stdout.splitlines())]
    found = [(line["deal"], tuple(line.get(field) or 0 for field in FIELDS)) for line in lines]
    assert found == [(text, expected(text)) for text in texts()]
