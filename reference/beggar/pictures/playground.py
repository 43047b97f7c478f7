"""The playground's Python. It runs in the browser, which has the standard library and nothing else."""

from collections.abc import Iterator
from random import SystemRandom

from beggar.errors import InputError
from beggar.game import play_game
from beggar.notation import Reader, deck_difference, write_deal
from beggar.pictures.replay import MAX_STEPS, replay_page
from beggar.records import all_records
from beggar.wording import describe
from beggar_spec.cards import PLAIN
from beggar_spec.game import DEFAULT_MAX_CARDS, PLAYERS, deal_out
from beggar_spec.rule_sets import RULE_SETS

SPLITS = {"": "As written", **{str(count): f"Deal out to {count}" for count in PLAYERS}, "halves": "Halve"}
NEEDS_ENGINE = "This game needs the compiled engine, which a browser cannot run, so give it to `beggar play`."


def replies(
    deal: str = "", rules: str = "classic", split: str = "", notation: str = "", shuffle: str = ""
) -> Iterator[dict[str, str]]:
    """The answer to the form, a part at a time, as a long game's outcome is known well before its replay."""
    try:
        if rules not in RULE_SETS or split not in SPLITS:
            raise InputError("This address names rules, or a way to deal, that the form does not offer.")
        rule_set = RULE_SETS[rules]
        if shuffle:
            deck = SystemRandom().sample(rule_set.deck, len(rule_set.deck))
            hands = deal_out(tuple(deck), int(shuffle))
            deal = write_deal(hands, rule_set, "dashes" if PLAIN in deck else "ranks")
            yield {"dealt": deal}
        players = int(split) if split.isdigit() else None
        reader = Reader(
            rule_set, notation or None, halve=split == "halves", deal_out=bool(players), players=players
        )
        yield from _played(reader, deal)
    except InputError as error:
        yield {"error": error.for_command_line()}
    except ModuleNotFoundError:
        yield {"error": NEEDS_ENGINE}


def _played(reader: Reader, deal: str) -> Iterator[dict[str, str]]:
    reading = reader.read(deal)
    rule_set, position = reading.rule_set, reading.position
    # No repeat ends a game with choices, so it stops where its replay must.
    budget = MAX_STEPS // 2 if rule_set.choices else DEFAULT_MAX_CARDS
    game = play_game(rule_set, position, budget, (), None, 0, keep_actions=True)
    outcome = game.outcome
    yield {"outcome": describe(outcome)}
    if outcome.cards + outcome.tricks > MAX_STEPS:
        yield {"error": f"{describe(outcome)} That is too long to replay."}
        return
    record = next(
        (each for each in all_records() if (each.deal, each.rules) == (outcome.deal, rule_set.name)), None
    )
    notes = [f"Credit: {record.credit}." if record else deck_difference(position.hands, rule_set) or ""]
    notes += reading.notes("Under Hands, you can have it dealt out instead.")
    page = replay_page(game, record.name if record else None, reading.suits)
    yield {"page": page, "note": " ".join(notes).strip()}
