"""Reading a deal. Every notation is tried, and the text must have exactly one sensible reading."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, islice, repeat
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from beggar.errors import InputError
from beggar.limits import MAX_DEAL_SIZE
from beggar.notation import structures, uva
from beggar.notation.alphabets import (
    NOTATIONS,
    SPACING,
    SUIT_LETTERS,
    SUITS,
    Alphabet,
    alphabets_of,
    cards_of,
    symbols_of,
)
from beggar.notation.decks import kinds
from beggar.notation.hands import TOO_LARGE, check_hands, halves, marked_hands, spaced_hands, tidy
from beggar.notation.mistakes import misspelling, two_readings
from beggar.notation.structures import WrittenHand, written_hand
from beggar.notation.writing import Suits, write_cards, write_position
from beggar.outcome import Outcome
from beggar.position import Position
from beggar.records import Record, find_record, similar_names
from beggar.rule_sets import RulesLike, load_rules
from beggar.rule_sets.tables import from_table
from beggar_spec.cards import JACK
from beggar_spec.game import PLAYERS
from beggar_spec.rule_sets import CLASSIC, RULE_SETS, RuleSet
from beggar_spec.state import Cards, Hands, Seat

if TYPE_CHECKING:
    from numpy.typing import NDArray

DealLike: TypeAlias = "str | Sequence[Any] | Mapping[str, Any] | NDArray[Any] | Position | Outcome | Record"

LONGEST_NAME = 100


def read_game(
    deal: DealLike, rules: RulesLike | None = None, notation: str | None = None, *, halve: bool = False
) -> tuple[RuleSet, Position]:
    """The rules to play by, and the position. Unless `rules` are given, a record brings its own."""
    if rules is None:
        record = find_record(deal) if isinstance(deal, str) and len(deal) < LONGEST_NAME else deal
        rules = record.rules if isinstance(record, Record) else CLASSIC
    rule_set = load_rules(rules)
    return rule_set, read_position(deal, rule_set, notation, halve=halve)


def read_position(
    deal: DealLike, rule_set: RuleSet = CLASSIC, notation: str | None = None, *, halve: bool = False
) -> Position:
    """A deal in any notation, a record's name, or a position with its leader, such as J--//-J-@3.

    `halve` splits an unsplit deck of any size in two.
    """
    return Reader(rule_set, notation, halve).position(deal)


def read_deal(
    deal: DealLike, rule_set: RuleSet = CLASSIC, notation: str | None = None, *, halve: bool = False
) -> Hands:
    """The hands of anything that `read_position` takes, provided that all hold cards and player 1 leads."""
    return Reader(rule_set, notation, halve).hands(deal)


def read_suits(
    deal: DealLike, rule_set: RuleSet = CLASSIC, notation: str | None = None, *, halve: bool = False
) -> Suits:
    """The suit of each card that `read_position` gives: C, D, H or S, or None where none is written."""
    return Reader(rule_set, notation, halve).read(deal).suits


def read_cards(text: str, rule_set: RuleSet = CLASSIC, notation: str | None = None) -> Cards:
    """A bare run of cards, such as a deck."""
    cards = written_hand(tidy(text) if isinstance(text, str) else text, "the deck")
    (symbols,) = Reader(rule_set, notation).spell([cards]).hands
    if len(symbols) > MAX_DEAL_SIZE:
        raise InputError(TOO_LARGE)
    return cards_of(symbols)


class Reading(NamedTuple):
    """What some text says."""

    hands: list[str]
    """In symbols."""

    leader: Seat | None = None
    """None if the text does not say."""

    suited: str = ""
    """The cards as they are written, if that is with suits."""

    @property
    def position(self) -> Position:
        return Position(tuple(map(cards_of, self.hands)), self.leader or 0)

    @property
    def suits(self) -> Suits:
        suits = chain(map(SUIT_LETTERS.get, re.findall(f"[*{SUITS}]", self.suited)), repeat(None))
        return tuple(tuple(islice(suits, len(hand))) for hand in self.hands)


class Reader:
    """Reads any number of deals with the same options."""

    def __init__(self, rule_set: RuleSet, notation: str | None = None, halve: bool = False) -> None:
        self.rule_set, self.notation, self.halve = rule_set, notation, halve
        if notation is not None and notation not in NOTATIONS:
            raise InputError(f"no notation is named {notation!r}; choose from {', '.join(NOTATIONS)}")
        name = {"exercism": "ranks", "uva": "suits"}.get(notation or "", notation)
        alphabets = alphabets_of(rule_set)
        self.alphabets = [each for each in alphabets if name in (None, each.name)]
        if not self.alphabets:
            raise InputError(f"{rule_set.name} needs real ranks, which {notation} notation does not give")
        printed = (
            alphabets[0].deal_pattern if alphabets[0] in self.alphabets and notation != "uva" else "(?!)"
        )

        self.clean_deal = re.compile(printed)
        """A legal deal exactly as commands print it, which needs no further reading."""

        self.clean_lines = re.compile(f"(?:{printed}\n)++")
        """Such deals, each with a line break after it."""

    def position(self, deal: object) -> Position:
        return self.read(deal).position

    def hands(self, deal: object) -> Hands:
        if not (position := self.position(deal)).is_deal:
            word = write_position(position, self.rule_set)
            raise InputError(f"{word:.60} is no deal: in a deal all hold cards, and player 1 leads")
        return position.hands

    def read(self, deal: object) -> Reading:
        if isinstance(deal, str) and self.clean_deal.fullmatch(deal):
            return Reading(deal.split("/"))
        reading = self._read(deal)
        check_hands(reading.hands, reading.leader)
        return reading

    def spell(self, hands: list[WrittenHand], preferred: str | None = None) -> Reading:
        """Hands that are already split."""
        texts = [hand.text for hand in hands]
        alphabets = self.alphabets
        if any(hand.size for hand in hands):
            # As demands, the one item 10 would be two cards.
            alphabets = [
                alphabet
                for alphabet in alphabets
                if all(size in (None, len(alphabet.symbols(text))) for text, size in hands)
            ]
        if not alphabets:
            raise InputError(
                f"each item of a hand must be one card, in {self.notation or 'the same'} notation"
            )
        return self._choose(dict.fromkeys(alphabets, texts), preferred)

    def _read(self, deal: object) -> Reading:
        if isinstance(deal, str):
            return self._read_text_or_name(deal)
        if isinstance(deal, Outcome | Record):
            return Reader(self.rule_set).read(deal.deal)
        if isinstance(deal, Position):
            return self._read_numbered_cards(deal.hands)._replace(leader=deal.leader)
        if isinstance(deal, Mapping):
            return self._read_mapping(deal)
        items = structures.items_of(deal, "a deal", "hands")
        if all(isinstance(item, Number) for item in items) or _are_single_cards(items):
            return self._halved(self.spell([written_hand(items, "the deck")]))
        if _are_hands_as_read(items):
            return self._read_numbered_cards(tuple(items))
        return self._read_hands(items, any(map(structures.is_named_cards, items)))

    def _read_hands(self, hands: list[object], are_ranks: bool) -> Reading:
        written = [written_hand(hand, f"hand {player}") for player, hand in enumerate(hands, 1)]
        return self.spell(written, "ranks" if are_ranks else None)

    def _read_numbered_cards(self, hands: Hands) -> Reading:
        """Cards as the specification numbers them."""
        for card in chain(*hands):
            if card not in self.rule_set.rules.demands or (self.rule_set.needs_ranks and not card):
                raise InputError(f"{self.rule_set.name} has no card numbered {card!r:.40}")
        return Reading(list(map(symbols_of, hands)))

    def _read_mapping(self, fields: Mapping[Any, Any]) -> Reading:
        self._require_rules(structures.value_of(fields, "rules"))
        keys = structures.keys_of_cards(fields)
        if len(keys) > 1:
            reading = self._read_hands([fields[key] for key in keys], "playerA" in fields)
        else:
            try:
                reading = self._read(fields[keys[0]])
            except RecursionError:
                raise InputError("the deal is nested too deeply") from None
        if (leader := structures.value_of(fields, "leader")) is None:
            return reading
        seat = structures.seat_named(leader, structures.player_of(keys[0]))
        if reading.leader not in (None, seat):
            raise InputError(f"the key 'leader' is {leader!r:.40}, but the deal names another leader")
        return reading._replace(leader=seat)

    def _require_rules(self, named: object) -> None:
        if named is None or structures.key_name(named) == self.rule_set.name.lower():
            return
        rules = rules_named(named)
        if (rules.rules, rules.choices) != (self.rule_set.rules, self.rule_set.choices):
            raise InputError(
                f"this deal is for {rules.name}, not {self.rule_set.name}; give those rules with `rules=`"
            )

    def _read_text_or_name(self, text: str) -> Reading:
        try:
            return self._read_text(text)
        except InputError as error:
            if len(text) > LONGEST_NAME or "/" in text:
                raise
            if record := find_record(text.partition("#")[0]):
                return self._read(record)
            if similar := similar_names(text):
                raise InputError(
                    f"this is no deal or record; did you mean {' or '.join(map(repr, similar))}?"
                ) from error
            raise

    def _read_text(self, written: str) -> Reading:
        text = tidy(written)
        if text.startswith(structures.OPENING_BRACKETS):
            return self._read(structures.read_literal(written.strip().strip("\N{BYTE ORDER MARK}\"'`")))
        text, has_leader, leader = text.partition("@")
        if has_leader and not re.fullmatch(r" *[1-9]", leader):
            raise InputError(f"@ is followed by the number of the player who leads, not {leader!r:.20}")
        # Traces print positions in ranks, and those must always read back.
        preferred = "ranks" if has_leader else None
        if self.notation == "uva" or (self.notation is None and uva.looks_like_uva(text)):
            reading = self.spell(list(map(WrittenHand, uva.dealt_hands(text))), "suits")
        elif hands := marked_hands(text):
            reading = self._choose(dict.fromkeys(self.alphabets, hands), preferred)
        else:
            reading = self._read_unmarked(text)
        return reading._replace(leader=int(leader) - 1) if has_leader else reading

    def _read_unmarked(self, text: str) -> Reading:
        splits = dict.fromkeys(self.alphabets, spaced_hands(text))
        if "-" in text:
            splits |= {each: text.split("-") for each in self.alphabets if each.name == "demands"}
        reading = self._choose(splits)
        if re.fullmatch("[0-9X ,]+-[-0-9X ,]+", text) and len(reading.hands) > 1:
            return reading
        deck = reading._replace(hands=["".join(reading.hands)])
        if self.halve or len(reading.hands) == 1:
            return self._halved(deck)
        card_by_card = len(reading.hands) == len(deck.hands[0])
        return self._halved(deck) if card_by_card and ("," in text or self._is_whole(deck)) else reading

    def _halved(self, deck: Reading) -> Reading:
        """An unsplit deck is halved on request, or if it is whole. Otherwise it stays one hand."""
        return deck._replace(hands=halves(deck.hands[0])) if self.halve or self._is_whole(deck) else deck

    def _is_whole(self, deck: Reading) -> bool:
        return kinds(cards_of(deck.hands[0]), self.rule_set) == kinds(self.rule_set.deck, self.rule_set)

    def _choose(self, splits: dict[Alphabet, list[str]], preferred: str | None = None) -> Reading:
        """The one reading of a text, given as each notation splits it."""
        readings = {}
        for alphabet, hands in splits.items():
            text = "\n".join(hands)
            if alphabet.reach(text) == len(text):
                readings[alphabet] = list(map(alphabet.symbols, hands))
                # Dashes are what every command writes, so they must always read back.
                if alphabet.name in ("dashes", preferred):
                    readings = {alphabet: readings[alphabet]}
                    break
        if not readings:
            raise misspelling(splits, self.rule_set)
        if len(readings) > 1:
            readings = _spaced_card_by_card(readings, splits) or readings
            self._require_agreement(readings)
        alphabet, hands = next(iter(readings.items()))
        return Reading(hands, suited="".join(splits[alphabet]) if alphabet.name == "suits" else "")

    def _require_agreement(self, readings: dict[Alphabet, list[str]]) -> None:
        names = {
            "/".join(write_cards(cards_of(hand), self.rule_set) for hand in hands): alphabet.name
            for alphabet, hands in readings.items()
        }
        if len(names) > 1:
            raise two_readings({name: deal for deal, name in names.items()})


def _spaced_card_by_card(
    readings: dict[Alphabet, list[str]], splits: dict[Alphabet, list[str]]
) -> dict[Alphabet, list[str]]:
    """The readings in which spaces fall between all the cards: `AC KC / QC` is three, not six."""
    return {
        alphabet: hands
        for alphabet, hands in readings.items()
        if len(hands) < sum(map(len, hands)) == len(re.findall(f"[^{SPACING}]+", " ".join(splits[alphabet])))
    }


def _are_single_cards(items: list[object]) -> bool:
    """Whether this is a deck like `["2", "J", ...]`, being too long to be hands of one card."""
    return len(items) > PLAYERS[-1] and all(isinstance(item, str) and len(item) <= 3 for item in items)


def _are_hands_as_read(items: list[Any]) -> bool:
    """Whether these are what `read_deal` returns: tuples of numbers, some too high for demands or ranks."""
    if not all(type(hand) is tuple and set(map(type, hand)) <= {int} for hand in items):
        return False
    return max(chain(*items), default=0) >= JACK


def rules_named(named: object) -> RuleSet:
    """The rule set under a deal's key `rules`. A deal may come from anyone, so it never names a file."""
    if isinstance(named, Mapping):
        return from_table(dict(named))
    if (name := structures.key_name(named)) not in RULE_SETS:
        raise InputError(f"the rules are an object or one of {', '.join(RULE_SETS)}, not {named!r:.40}")
    return RULE_SETS[name]
