"""Every sentence of a replay is held against the table, under every rule set and every deviation."""

import json
import re
from itertools import pairwise, zip_longest
from random import Random
from types import SimpleNamespace

import pytest

from beggar import InputError, Player, load_rules
from beggar.deviations import DEVIATIONS, Mistake
from beggar.game import play_game
from beggar.pictures.replay import replay_page
from beggar.position import Position
from beggar.rule_sets.explaining import PATTERN_WORDS
from beggar.wording import card_name, describe, listed
from beggar_spec.cards import JOKER, SYMBOLS
from beggar_spec.choices.patterns import pattern_shown
from beggar_spec.rule_sets import RULE_SETS

RULES = [
    *RULE_SETS.values(),
    load_rules({"name": "forfeit", "base": "ratscrew", "forfeit": True, "burn": 4}),
    load_rules({"name": "free-slaps", "base": "slap", "burn": 0, "debt_passes": True, "reach": 2}),
]
RANKS = {symbol: card for card, symbol in SYMBOLS.items()} | {"": 0, "10": 10, "★": JOKER}
DATA = re.compile(r'<script id="game" type="application/json">(.*?)</script>')


def steps_of(game):
    """What the page draws and says at each step, read from the page's own data."""
    page = replay_page(game)
    data = json.loads(DATA.search(page)[1])
    places, cards, tricks, steps = [""] * (data["players"] + 2), 0, 0, []
    for number in data["steps"]:
        edits, laid, taken, roles, _, words = data["changes"][number]
        for place, start, removed, added in edits:
            at = len(places[place]) if start is None else start
            places[place] = places[place][:at] + added + places[place][at + removed :]
        *hands, pile, burnt = ([RANKS[data["faces"][code]["rank"]] for code in codes] for codes in places)
        cards, tricks = cards + laid, tricks + taken
        steps.append(
            SimpleNamespace(
                hands=hands, pile=pile, burnt=burnt, cards=cards, tricks=tricks, roles=roles, words=words
            )
        )
    return page, data["parting"], steps


def table(step):
    return step and (step.hands, step.pile, step.burnt, step.cards, step.tricks)


class Witness:
    """Knows of one step only the tables around it, and what the specification says is owed."""

    def __init__(self, game, steps, at, scenes):
        self.game, self.now, self.was = game, steps[at], steps[max(at - 1, 0)]
        self.next = steps[at + 1] if at + 1 < len(steps) else None
        self.is_first, self.steps = at == 0, steps[: at + 1]
        self.before, self.scene, self.following = scenes
        self.old, self.new = self.before.table.state, self.scene.table.state
        self.actor = self.scene.action and self.scene.action.seat
        self.others = [hand for seat, hand in enumerate(self.now.hands) if seat != self.new.claimant]

    def demand(self, card):
        return self.game.rule_set.rules.demands[card]

    def pattern(self, step):
        rules = self.game.rule_set
        name = step.pile and pattern_shown(rules.rules, rules.options, tuple(step.pile))
        return PATTERN_WORDS[name].name if name else None

    def laid(self, seat):
        held, holds = self.was.hands[seat], self.now.hands[seat]
        return (
            (self.actor, self.now.cards) == (seat, self.was.cards + 1)
            and self.now.pile[:-1] == self.was.pile
            and sorted([*holds, self.now.pile[-1]]) == sorted(held or [0])
        )

    def took(self, seat, gained):
        pile = self.was.burnt + self.was.pile
        burnt_now = gained - len(pile)
        return (self.now.tricks, self.now.pile) == (self.was.tricks + 1, []) and self.now.hands[seat][
            len(self.was.hands[seat]) + burnt_now :
        ] == pile

    def last_layer(self, pays):
        """Who laid the last card, or the last pay card, of the pile that has just been taken."""
        for was, now in reversed(list(pairwise(self.steps[:-1]))):
            if now.tricks > was.tricks:
                return None
            if now.cards > was.cards and (self.demand(now.pile[-1]) or not pays):
                return next(seat for seat, hand in enumerate(now.hands) if hand != was.hands[seat])
        return None

    def burnt(self):
        held = self.was.hands[self.actor]
        return held[: len(held) - len(self.now.hands[self.actor])]

    def is_due(self, seat, owed):
        return (
            (self.new.turn, self.new.owed) == (seat, owed)
            and self.now.hands[seat]
            and seat != self.new.claimant
        )

    def does_next(self, kind, seat):
        return self.following and self.following.action[:2] == (kind, seat)

    def leads(self, seat):
        return not self.now.pile and not self.ends("finished") and self.new.turn == seat

    def ends(self, status):
        return not self.next and self.game.outcome.status == status


# P is a player and N a number. Each claim gets a witness, and then those.
OF_ANY_GAME = {
    "The cards are dealt": lambda w: w.is_first and not w.now.pile,
    "P lays {card}": lambda w, seat: w.laid(seat) and w.was.hands[seat],
}
UNDER_A_HOUSE_RULE = OF_ANY_GAME | {
    "P lays {card} from an empty hand": lambda w, seat: w.laid(seat) and not w.was.hands[seat],
    "The trick goes to P, who had N cards? and now has N": lambda w, seat, held, holds: (
        (seat, held, holds, w.now.tricks)
        == (w.actor, len(w.was.hands[seat]), len(w.now.hands[seat]), w.was.tricks + 1)
    ),
    "The pile stays on the table": lambda w: w.now.pile == w.was.pile != [],
    "The game ends here, and P is named the winner": lambda w, seat: (
        w.ends("finished") and w.game.outcome.winner == seat + 1
    ),
    "The game stops here, and is called a loop": lambda w: w.ends("loop"),
    "The game stops here, with no winner": lambda w: not (w.next or w.ends("loop") or w.game.outcome.winner),
}
BY_THE_RULES = OF_ANY_GAME | {
    "It is for P to start the pile": lambda w, seat: w.leads(seat),
    "P starts the next pile": lambda w, seat: w.leads(seat),
    "P lays their last card, {card}": lambda w, seat: w.laid(seat) and not w.now.hands[seat],
    "P pays (their last card, |){card}": lambda w, seat, last: (
        w.laid(seat) and w.old.owed and bool(last) != bool(w.now.hands[seat])
    ),
    "This pay card cancels their debt of N": lambda w, debt: (
        w.old.owed == debt > 0 and w.new.owed == w.demand(w.now.pile[-1]) > 0
    ),
    "(?:Now|The debt passes on, so) P must pay N cards?": lambda w, seat, owed: (
        owed and w.is_due(seat, owed) and seat != w.actor
    ),
    "They still owe N cards?": lambda w, owed: owed and w.is_due(w.actor, owed),
    "Nothing is owed, so it is P's turn": lambda w, seat: w.is_due(seat, 0),
    "Nobody else has a card to (?:pay with|follow it)": lambda w: not any(w.others),
    "The debt is paid": lambda w: (w.old.owed, w.new.owed) == (1, 0) and w.laid(w.actor),
    "They have run out, with N cards? unpaid": lambda w, unpaid: (
        not w.now.hands[w.actor] and unpaid == w.old.owed - (w.now.cards - w.was.cards) > 0
    ),
    "P takes the pile (.*), and adds N cards? to their hand": lambda w, seat, reason, gained: (
        w.took(seat, gained)
        and {
            "for laying the last pay card": w.last_layer(pays=True) == seat,
            "because nobody could follow": (w.last_layer(pays=True), w.last_layer(pays=False))
            == (None, seat),
            "for the slap": w.actor == seat and w.pattern(w.was),
            "as a forfeit": w.actor != seat and not w.pattern(w.was),
        }[reason]
    ),
    "They had no cards, and this keeps them in the game": lambda w: not w.was.hands[w.new.turn],
    "P has no cards, and is out": lambda w, seat: not w.now.hands[seat] and w.now.roles[seat] == "out",
    "P has no cards, but may slap back in": lambda w, seat: (
        not (w.now.hands[seat] or w.scene.table.out[seat]) and w.game.rule_set.options.back_in
    ),
    "P may lay any of their top N cards, and chooses (.*)": lambda w, seat, reach, name: (
        w.does_next("lay", seat)
        and name == card_name(w.next.pile[-1])
        and reach == len(w.now.hands[seat][: w.game.rule_set.options.reach])
    ),
    "The pile shows (.*?), as .*": lambda w, name: w.pattern(w.now) == name,
    "Nobody slaps": lambda w: (
        w.pattern(w.was) and (w.following if table(w.was) == table(w.now) else w.scene).action.kind != "slap"
    ),
    "P is first to slap (.*)": lambda w, seat, name: w.does_next("slap", seat) and w.pattern(w.now) == name,
    "A good slap cancels any debt": lambda w: w.new.owed and not w.following.table.state.owed,
    "P slaps, but the pile shows no pattern": lambda w, seat: (
        w.scene.action[:2] == ("slap", seat) and not w.pattern(w.was)
    ),
    "They burn (.*)": lambda w, names: (
        names in (listed([*map(card_name, w.burnt())]), f"{len(w.burnt())} cards")
    ),
    "A burnt card goes with the pile, but is no part of any pattern": lambda w: w.burnt(),
    "That was their last card": lambda w: w.was.hands[w.actor] and not w.now.hands[w.actor],
    "It costs them nothing": lambda w: table(w.was) == table(w.now),
    "They have no card to lose, so they are out for good": lambda w: (
        not w.was.hands[w.actor] and w.now.roles[w.actor] == "out"
    ),
    "They have no card to lose, but stay in, as the pile may yet be theirs": lambda w: (
        not w.was.hands[w.actor] and w.new.claimant == w.actor
    ),
    "P holds every card, and wins": lambda w, seat: (
        w.ends("finished") and len(w.now.hands[seat]) == sum(map(len, w.game.position.hands))
    ),
    "The game stops here, at the limit on cards laid, with no winner": lambda w: (
        w.ends("unfinished") and w.now.cards == BUDGET
    ),
    "This counts as the same position as (?:at the deal|after trick N), .* never ends": lambda w, trick: (
        w.ends("loop") and (trick or 0) == w.game.outcome.loop.entry_tricks
    ),
}
ROLES = {
    "": lambda w, seat: True,
    "their turn": lambda w, seat: (
        w.following.action.seat == seat if w.game.mistakes else (w.new.turn, w.new.owed) == (seat, 0)
    ),
    "owes N cards?": lambda w, seat, owed: owed and w.is_due(seat, owed),
    "stands to take the pile": lambda w, seat: (
        w.now.pile and w.new.claimant == seat and "first to slap" not in w.now.words
    ),
    "slaps the pile": lambda w, seat: w.does_next("slap", seat),
    "out": lambda w, seat: (
        not any(scene.table.state.hands[seat] for scene in (w.scene, w.following) if scene)
    ),
    "the winner": lambda w, seat: w.ends("finished") and w.game.outcome.winner == seat + 1,
}
BUDGET = 60


def holds(claims, sentence, *known):
    """A sentence that no claim covers does not hold."""
    for claim, check in claims.items():
        pattern = re.sub(r"\bN\b", r"([\\d,]+)", re.sub(r"\bP\b", r"([Pp]layer \\d)", claim))
        if found := re.fullmatch(pattern, sentence):
            return check(*known, *map(value_of, found.groups()))
    return False


def value_of(text):
    if text and text[1:].startswith("layer "):
        return int(text[-1]) - 1
    return int(text) if text and text.isdigit() else text


def check_words(game, steps, claims):
    scenes, place = list(game.scenes()), 0
    for at, step in enumerate(steps):
        # The page lingers on a table to show a choice or a good slap.
        place += at > 0 and not re.search("first to slap|may lay any", step.words)
        around = scenes[max(place - 1, 0)], scenes[place], scenes[place + 1] if scenes[place + 1 :] else None
        witness = Witness(game, steps, at, around)
        assert step.hands == list(map(list, witness.new.hands))
        for sentence in step.words.partition(" Here the two games part")[0].removesuffix(".").split(". "):
            assert holds(claims, sentence, witness), (game, at, sentence)
        for seat, role in enumerate(step.roles):
            assert holds(ROLES, role, witness, seat), (game, at, role)
        assert not re.search(r"has no cards[^.]*\. They", step.words)
    assert place == len(scenes) - 1


def positions(rule_set, count):
    """Short hands, as most of what can happen needs a player to run out."""
    random = Random(rule_set.name)
    for _ in range(count):
        players = random.choice([2, 2, 3, 6])
        hands = [tuple(random.sample(rule_set.deck, random.randint(1, 7))) for _ in range(players)]
        yield Position(tuple(hands), random.randrange(players))
    if not rule_set.needs_ranks:
        yield from (Position(((11, 0, 0), (0, 11, 0))), Position(((11, 0), ())))


@pytest.mark.parametrize("rule_set", RULES, ids=lambda rule_set: rule_set.name)
def test_the_words_hold_under_the_true_rules(rule_set):
    players = [Player(first=0.1, false_slap=0.1 * rule_set.needs_ranks)] if rule_set.choices else None
    for seed, position in enumerate(positions(rule_set, 25)):
        game = play_game(rule_set, position, BUDGET, (), players, seed if players else 0, keep_actions=True)
        _, parting, steps = steps_of(game)
        assert parting is None
        check_words(game, steps, BY_THE_RULES)


@pytest.mark.parametrize("name", [name for name, each in DEVIATIONS.items() if each.playable])
def test_the_words_hold_under_a_house_rule_and_the_parting_is_marked(name):
    deviation, random, played = DEVIATIONS[name], Random(name), 0
    for setting in [*deviation.settings, *([deviation.learned.example] if deviation.learned else [])]:
        mistake = str(Mistake(name, setting))
        rule_set = random.choice([each for each in RULES if not each.choices])
        for position in positions(rule_set, 3):
            try:
                game = play_game(rule_set, position, BUDGET, mistake, None, 0, keep_actions=True)
            except InputError:
                assert "crash" in name
                continue
            true = play_game(rule_set, position, BUDGET, (), None, 0, keep_actions=True)
            page, parting, steps = steps_of(game)
            check_words(game, steps, UNDER_A_HOUSE_RULE)
            assert mistake in re.search("<h1>.*</h1>", page)[0]
            assert f"By the true rules: {describe(true.outcome)}" in page
            unlike = (table(one) != table(other) for one, other in zip_longest(steps, steps_of(true)[2]))
            first = next((min(at, len(steps) - 1) for at, differs in enumerate(unlike) if differs), None)
            assert parting == first, (mistake, position)
            played += 1
    assert played
