"""The translation and Python give the same answers, and raise on the same inputs."""

import json
from dataclasses import astuple
from itertools import islice
from random import Random

from beggar_proofs.lean.document import definitions
from beggar_proofs.lean.translator.modules import Module
from beggar_spec.game import Moment, advance, moments, opening, play, play_from, position
from beggar_spec.outcome import Outcome
from beggar_spec.state import Rules, State
from beggar_spec.step import is_over, step
from tests.proofs.lean.installed import needs_lean, run_lean

pytestmark = needs_lean

STEPS, BUDGET = 12, 40
STATUSES = ("finished", "loop", "unfinished")

# The cases go in as one string, which Lean reads far quicker than as many terms.
HARNESS = """
instance : Lean.ToJson State := ⟨fun s => Lean.toJson (s.hands, s.pile, s.turn, s.owed, s.claimant)⟩
instance : Lean.ToJson Moment := ⟨fun m => Lean.toJson (m.state, m.cards, m.tricks)⟩
instance : Lean.ToJson Outcome := ⟨fun o => Lean.toJson (o.status.ctorIdx, o.cards, o.tricks, o.winner,
  o.loop.map fun l => [l.entry_cards, l.entry_tricks, l.period_cards, l.period_tricks])⟩
def answer (input : Lean.Json) : Except String Lean.Json := do
  let (demands, direction, passes, hands, pile, turn, owed, claimant) :
    List (Int × Int) × Int × Bool × Hands × Cards × Int × Int × Int ← Lean.fromJson? input
  let rules : Rules := ⟨fun card => demands.lookup card, direction, passes⟩
  let state : State := ⟨hands, pile, turn, owed, claimant⟩
  return Lean.toJson (step rules state, is_over state, opening hands, position rules state,
    advance rules ⟨state, 5, 3⟩, after rules state STEPS, sample turn owed pile,
    play_from rules state BUDGET, play rules hands BUDGET)
#eval show IO Unit from do
  for input in ← IO.ofExcept (Lean.Json.parse CASES >>= Lean.Json.getArr?) do
    IO.println (← IO.ofExcept (answer input)).compress
"""  # noqa: RUF001

SAMPLE = """
LIMITS = range(-2, 2)

def sample(one: int, other: int, cards: tuple[int, ...]) -> tuple[int, ...]:
    if one not in LIMITS or not (other < 1 or one >= other) and one - 2 < 0:
        return (one * -2 - (one - other),) + tuple(cards[card - 5] for card in cards if card)
    if not other:
        raise ValueError
    changed = list(cards + (1, 2))
    changed[one] = one % (other - 2)
    for card in cards[1:]:
        if card and cards[card] != one:
            return (one, card)
    return tuple(changed) + tuple(cards[-1] for each in range(one, other))
"""


def generated(random):
    """Half are well formed. The others have seats that do not exist, negative debts and unknown cards."""
    wild = random.random() < 0.5
    players = random.randint(0, 7) if wild else random.randint(2, 6)

    def cards(most):
        return tuple(random.choices(range(7 if wild else 6), k=random.randint(0, most)))

    def seat():
        return random.randint(-players - 1, players) if wild else random.randrange(players)

    demands = {card: random.choice((0, 0, 0, 1, 2, 3, -wild)) for card in range(6)}
    rules = Rules(demands, random.choice((1, -1, 2) if wild else (1, -1)), random.random() < 0.5)
    hands = tuple(cards(6) for _ in range(players))
    return rules, State(hands, cards(2), seat(), random.randint(-wild, 3), seat())


def nested(value):
    """As Lean writes a product: pairs, nested to the right."""
    return value[0] if len(value) == 1 else [value[0], nested(value[1:])]


def written(value):
    if isinstance(value, Outcome):
        return nested([STATUSES.index(value.status), *astuple(value)[1:]])
    return nested([*map(written, value)]) if isinstance(value, State | Moment) else value


def unless_it_raises(function, *arguments):
    try:
        return written(function(*arguments))
    except (LookupError, ValueError, ZeroDivisionError):
        return None


def python_answers(rules, state, sample):
    return [
        unless_it_raises(step, rules, state),
        is_over(state),
        unless_it_raises(opening, state.hands),
        unless_it_raises(position, rules, state),
        unless_it_raises(advance, rules, Moment(state, 5, 3)),
        unless_it_raises(lambda: next(islice(moments(rules, state), STEPS, None), None)),
        unless_it_raises(sample, state.turn, state.owed, state.pile),
        unless_it_raises(play_from, rules, state, BUDGET),
        unless_it_raises(play, rules, state.hands, BUDGET),
    ]


def test_on_generated_states():
    random, names, module = Random(0), {}, Module(SAMPLE, {})
    exec(SAMPLE, names)
    module.declared("sample")
    cases = [generated(random) for _ in range(3000)]
    inputs = [
        nested([[*rules.demands.items()], rules.direction, rules.debt_passes, *state])
        for rules, state in cases
    ]
    harness = HARNESS.replace("STEPS", str(STEPS)).replace("BUDGET", str(BUDGET))
    harness = harness.replace("CASES", json.dumps(json.dumps(inputs)))
    lean = run_lean("\n".join(["import Lean.Data.Json", definitions(), module.text(), harness]))
    assert lean.returncode == 0, lean.stdout[:2000]
    answers = [python_answers(*case, names["sample"]) for case in cases]
    for case, line, answer in zip(cases, lean.stdout.splitlines(), answers, strict=True):
        assert json.loads(line) == json.loads(json.dumps(nested(answer))), case
    for column in zip(*answers, strict=True):
        assert 30 < sum(map(bool, column)) < len(cases) - 30
    assert {answer[-1][0] for answer in answers if answer[-1]} == {0, 1, 2}
