from itertools import product

import pytest

from beggar.errors import InputError
from beggar.loops.phases import UnshownPieceError, passages_of, read_pieces
from beggar.rule_sets import load_rules
from beggar_proofs.lemmas.pieces import pieces_never_end as proof
from beggar_proofs.running.prover import prove_here
from beggar_proofs.statements import pieces_never_end as statement
from beggar_spec.cards import ACE, JACK, KING, PLAIN, QUEEN
from beggar_spec.game import play
from beggar_spec.rule_sets import CLASSIC
from tests.proofs.seeding import Z3_ALONE


def verdict_on(*texts, rules="classic", max_cards=10_000):
    return prove_here(statement.theorem_of_pieces(load_rules(rules), texts, max_cards), Z3_ALONE)


def test_the_command_proves_a_family_and_shows_its_phases(run_json):
    (theorem,) = run_json("prove", "--piece=--K-A", "--piece=--", "--jobs", 1)["theorems"]
    assert (theorem["status"], theorem["trusts"]) == ("proved", [])
    assert theorem["findings"] == [
        "--K-A is a piece with 2 phases. It becomes --A-K after 14 cards and 3 tricks, "
        "then --K-A after 14 cards and 3 tricks.",
        "-- is a piece with 1 phase. It becomes -- after 6 cards and 2 tricks.",
    ]


def test_the_command_fails_if_one_candidate_is_no_piece(run):
    result = run("prove", "--piece", "--", "--piece", "-K", "--jobs", 1)
    assert result.exit_code == 1
    assert "-K is no piece. It fails at passage 1" in result.stdout


@pytest.mark.parametrize(
    ("candidate", "reason"),
    [
        ("-", "passage 1 (-): in trick 1 player 2 loses their last card"),
        ("--Q---", "passage 2 (--Q--- then -----Q): after trick 4, which the jack wins, player 2 holds -J-"),
        ("Q-", "passage 1 (Q-): in trick 2 player 1 must lay a card from beyond the jack"),
    ],
)
def test_a_candidate_is_told_where_it_fails(candidate, reason):
    verdict = verdict_on(candidate)
    assert verdict.status == "unknown"
    assert reason in verdict.failure


def test_a_small_budget_settles_nothing():
    assert verdict_on("--K-A", max_cards=5).status == "unknown"


def test_every_short_piece_loops_in_any_company():
    pieces = []
    for size in range(1, 7):
        for candidate in product((PLAIN, JACK, QUEEN, KING, ACE), repeat=size):
            try:
                passages_of(CLASSIC, candidate, 1000)
            except UnshownPieceError:
                continue
            pieces.append((*candidate, JACK))
    assert len(pieces) > 5
    for company in [(piece,) for piece in pieces] + list(product(pieces, repeat=2)):
        assert play(CLASSIC.rules, (sum(company, ()) + (PLAIN,), (JACK, PLAIN))).status == "loop"


@pytest.mark.parametrize(
    ("budget", "lie"),
    list(
        enumerate(
            [
                lambda passage: passage._replace(next_phase=passage.phase),
                lambda passage: passage._replace(cards=passage.cards - 1),
                lambda passage: passage._replace(next_phase=passage.phase, cards=0, tricks=0),
            ],
            1000,
        )
    ),
)
def test_the_proof_does_not_trust_plain_play(monkeypatch, budget, lie):
    monkeypatch.setattr(proof, "passages_of", lambda *arguments: [*map(lie, passages_of(*arguments))])
    # Its own budget keeps each of these from being taken for a case that is already settled.
    assert verdict_on("--K-A", max_cards=budget).status == "refuted"


@pytest.mark.parametrize(
    ("text", "rules", "said"),
    [
        ("", "classic", "no cards"),
        ("--!", "classic", "the piece '--!'"),
        ("--A", "camicia", "A"),
        ("--", "slap", "choose"),
    ],
)
def test_bad_input_is_refused(text, rules, said):
    with pytest.raises(InputError, match=said):
        read_pieces([text], load_rules(rules))
