import json
import re
from pathlib import Path

import pytest

from beggar import InputError, play
from beggar.limits import hand_sizes
from beggar.notation import deck_difference, read_deal
from beggar.records import all_records, find_record, similar_names
from beggar_spec.game import PLAYERS
from beggar_spec.rule_sets import RULE_SETS

MANUAL = (Path(__file__).parents[2] / "docs" / "loops.md").read_text(encoding="utf-8").splitlines()
NAMES = [record.name for record in all_records()]


@pytest.mark.parametrize("record", all_records(), ids=NAMES)
def test_a_record_is_found_however_its_name_is_typed(record):
    assert find_record(record.name.upper().replace(" ", "_").replace(",", "")) is record
    assert record.name in similar_names(record.name)


@pytest.mark.parametrize(
    ("partial", "start", "count"),
    [("Long 2026", "Long 2026, period", 5), ("long2026", "Long 2026", 5), ("ness", "Nessler", 4)],
)
def test_a_partial_name_gives_every_record_that_it_fits(partial, start, count):
    assert similar_names(partial) == [name for name in NAMES if name.startswith(start)]
    assert len(similar_names(partial)) == count


def test_words_may_be_left_out_of_the_middle():
    assert similar_names("Long 200") == ["Long 2026, period 200"]


def test_a_misspelt_name_gives_the_nearest():
    assert similar_names("Cassela 2024") == ["Casella 2024"]


@pytest.mark.parametrize("text", ["", "---", "J-- 2", "A C", "Beggar"])
def test_what_is_no_name_suggests_none(text):
    assert (find_record(text), similar_names(text)) == (None, [])


@pytest.mark.parametrize("function", [find_record, similar_names])
def test_a_name_is_text(function):
    with pytest.raises(InputError, match="is text"):
        function(2024)


def test_records_are_values_with_short_reprs():
    assert len(set(all_records())) == len(NAMES)
    assert max(len(repr(record)) for record in all_records()) < 120
    assert json.loads(json.dumps(find_record("Casella 2024").as_json()))["reported"]["tricks"] == 66


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("rules", [name for name, rule_set in RULE_SETS.items() if not rule_set.choices])
def test_every_table_has_an_even_deal_of_the_whole_deck_that_never_ends(rules, players):
    rule_set = RULE_SETS[rules]
    record = find_record(f"Endless {rules}, {players} players")
    hands = read_deal(record.deal, rule_set)
    assert (record.rules, record.players) == (rules, players)
    assert list(map(len, hands)) == hand_sizes(len(rule_set.deck), players)
    assert deck_difference(hands, rule_set) is None
    cell = next(line for line in MANUAL if line.startswith(f"| `{rules}` |")).split("|")[players]
    own_options = re.sub(r"beggar construct|--(rules|players) \S+", "", record.source).split()
    assert cell.replace("`", "").split() == [str(play(record.name).loop.period_tricks), *own_options]


def test_the_list_is_narrowed_by_rules_and_players(run, run_json, tmp_path):
    def names(*options):
        return [record["name"] for record in run_json("records", *options)]

    assert names("--rules", "Jokers", "--players", 4) == ["Endless jokers, 4 players"]
    assert names("--players", 6) == [name for name in NAMES if name.endswith("6 players")]
    (tmp_path / "ours.toml").write_text('base = "short-deck"')
    assert names("--rules", tmp_path / "ours.toml") == [name for name in NAMES if "short-deck" in name]
    assert names("--rules", "slap") == []
    assert run("records", "--rules", "slap").stdout == "There is no record of that game.\n"
    assert run("records", "--rules", "snap").exit_code == 2


def test_the_list_shows_the_rules_and_where_a_deal_serves_others(run):
    shown = run("records", "--players", 3).stdout
    assert "Rules: classic (the same deal also serves debt-passes)\n" in shown
    assert "Rules: camicia\n" in shown
