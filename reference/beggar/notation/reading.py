"""Reading a deal from any text or value: finding its hands, its leader and its rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from beggar.errors import InputError, naming
from beggar.limits import MAX_DEAL_SIZE, Number, player_count
from beggar.notation import structures, uva
from beggar.notation.alphabets import NOTATIONS, SUIT_LETTERS, SUITS, alphabets_of, cards_of, symbols_of
from beggar.notation.fields import key_name, keys_of_cards, seat_named, settings_in, without_last_blanks
from beggar.notation.grammar import NUMBER, Grammar, Spelling
from beggar.notation.marks import TOO_LARGE, tidy, words_of
from beggar.notation.mistakes import one_hand
from beggar.notation.splitting import Cut, check_hands
from beggar.notation.writing import Suits, write_position
from beggar.outcome import Outcome
from beggar.position import Position
from beggar.records import Record, find_record, similar_names
from beggar.rule_sets import RulesLike, load_rules, stated_rules
from beggar.rule_sets.explaining import REAL_ITALIAN_CARDS, is_italian
from beggar.rule_sets.tables import plays_alike
from beggar_spec.game import PLAYERS
from beggar_spec.rule_sets import CLASSIC, RuleSet
from beggar_spec.state import Cards, Hands, Seat

if TYPE_CHECKING:
    from numpy.typing import NDArray

DealLike: TypeAlias = "str | Sequence[Any] | Mapping[str, Any] | NDArray[Any] | Position | Outcome | Record"

LONGEST_NAME = 100
MOST_READERS = 100


def read_game(
    deal: DealLike, rules: RulesLike | None = None, notation: str | None = None, **cut: Any
) -> tuple[RuleSet, Position]:
    """The rules to play by, and the position. `cut` may be `halve`, `deal_out` and `players`."""
    reading = Reader(rules, notation, **cut).read(deal)
    return reading.rule_set, reading.position


def read_position(
    deal: DealLike, rule_set: RuleSet | None = None, notation: str | None = None, **cut: Any
) -> Position:
    """A deal in any notation, a record's name, or a position with its leader, such as J--//-J-@3."""
    return Reader(rule_set, notation, **cut).read(deal).position


def read_deal(
    deal: DealLike, rule_set: RuleSet | None = None, notation: str | None = None, **cut: Any
) -> Hands:
    """The hands of anything that `read_position` takes, provided that all hold cards and player 1 leads."""
    reading = Reader(rule_set, notation, **cut).read(deal)
    if not (position := reading.position).is_deal:
        raise InputError(f"{reading.word:.60} is no deal: in a deal all hold cards, and player 1 leads")
    return position.hands


def read_suits(
    deal: DealLike, rule_set: RuleSet | None = None, notation: str | None = None, **cut: Any
) -> Suits:
    """The suit of each card that `read_position` gives: C, D, H or S, or None where none is written."""
    return Reader(rule_set, notation, **cut).read(deal).suits


def read_cards(text: str, rule_set: RuleSet = CLASSIC, notation: str | None = None) -> Cards:
    """A bare run of cards, such as a deck. It has no hands, so its spaces mean nothing."""
    run = "".join(words_of(structures.written_hand(text, "the deck")))
    (symbols,) = Reader(rule_set, notation).grammar.hands([run]).hands
    if len(symbols) > MAX_DEAL_SIZE:
        raise InputError(TOO_LARGE)
    return cards_of(symbols)


class Reading(NamedTuple):
    rule_set: RuleSet

    hands: list[str]
    """In symbols."""

    written_suits: Sequence[str] = ()
    """For each hand, a character a card, if the cards are written with suits."""

    was_halved: bool = False
    """Whether this is a whole deck that was cut in half, though no option said so."""

    leader: Seat | None = None

    @property
    def position(self) -> Position:
        return Position(tuple(map(cards_of, self.hands)), self.leader or 0)

    @property
    def word(self) -> str:
        return write_position(self.position, self.rule_set)

    @property
    def suits(self) -> Suits:
        return tuple(tuple(map(SUIT_LETTERS.get, hand)) for hand in self.written_suits or self.hands)

    def notes(self, how_to_deal_out: str) -> Iterator[str]:
        """A sentence or two on each thing that the deal's writer may not have meant."""
        if self.was_halved:
            yield f"The deck was cut in half. {how_to_deal_out}"
        if is_italian(self.rule_set) and set("23") & set("".join(self.hands)):
            yield f"Twos and threes were read as plain cards. {REAL_ITALIAN_CARDS}."


class Reader:
    """Reads any number of deals with the same options. Unless `rules` are given, a deal may bring its own."""

    def __init__(
        self,
        rules: RulesLike | None = None,
        notation: str | None = None,
        halve: bool = False,
        deal_out: bool = False,
        players: Number | None = None,
    ) -> None:
        self.given_rules = None if rules is None else load_rules(rules)
        self.rule_set, self.notation = self.given_rules or CLASSIC, notation
        self.cut = cut = Cut(halve, deal_out, None if players is None else player_count(players))
        if halve and (deal_out or cut.players not in (None, 2)):
            raise InputError(
                "`halve=True` makes two halves, so it does not go with `deal_out=True` or `players=`"
            )
        self.grammar = Grammar(self.rule_set, notation, cut)
        self._others: dict[str, Reader] = {}

        # Hands this short keep any deal within the limit.
        printed = alphabets_of(self.rule_set)[0]
        hand = f"[{printed.characters}]{{1,{MAX_DEAL_SIZE // PLAYERS[-1]}}}+"
        more_hands = "" if cut.players else f"(?:/{hand}){{0,{PLAYERS[-1] - 2}}}+"
        deal = "/".join([hand] * (cut.players or 2)) + more_hands
        if printed not in self.grammar.alphabets or notation == "uva" or cut.needs_run:
            deal = "(?!)"
        # A legal deal exactly as commands print it needs no further reading.
        self.clean_deal, self.clean_lines = re.compile(deal), re.compile(f"(?:{deal}\n)++")

    def under(self, settings: Mapping[str, Any]) -> "Reader":
        """The reader for a deal that may state its own rules or notation."""
        rules, notation = settings.get("rules"), settings.get("notation")
        if rules is notation is None:
            return self
        if (key := repr((rules, notation))) not in self._others:
            # The given rules may come from a file, and so have a name that is not built in.
            is_given = self.given_rules and key_name(rules) == self.rule_set.name.lower()
            with naming("rules"):
                rules = self.given_rules if rules is None or is_given else stated_rules(rules)
            # Some notations are only for writing, and need no naming.
            notation = key_name(notation) if key_name(notation) in NOTATIONS else self.notation
            if len(self._others) > MOST_READERS:
                self._others.clear()
            self._others[key] = Reader(rules, notation, *self.cut)
        return self._others[key]

    def can_read(self, deal: object) -> bool:
        with suppress(InputError):
            return bool(self.read(deal))
        return False

    def read(self, deal: object) -> Reading:
        if isinstance(deal, str) and self.clean_deal.fullmatch(deal):
            return Reading(self.rule_set, deal.split("/"))
        return self.read_fields([None], [deal], None)

    def read_fields(self, keys: Sequence[Any], cards: Sequence[Any], leader: object) -> Reading:
        """`cards` has one whole deal, or each hand in seat order. They stood under these keys."""
        try:
            reading = self._read_fields(keys, cards, leader)
        except RecursionError:
            raise InputError("the deal is nested too deeply") from None
        check_hands(reading.hands, reading.leader)
        return reading

    def _read_fields(self, keys: Sequence[Any], cards: Sequence[Any], leader: object) -> Reading:
        reading = self._read(cards[0]) if len(cards) == 1 else self._read_hands(cards, "playerA" in keys)
        if leader is None:
            return reading
        if reading.leader not in (None, seat := seat_named(leader, keys)):
            raise InputError(f"the leader is {leader!r:.40}, but the deal names another leader")
        return reading._replace(leader=seat)

    def _read(self, deal: object) -> Reading:
        if isinstance(deal, str):
            return self._read_text_or_name(deal)
        if isinstance(deal, Outcome | Record):
            own_rules = deal.rules if isinstance(deal, Record) else None
            return Reader(self.given_rules or own_rules, None, *self.cut).read(deal.deal)
        if isinstance(deal, Position):
            return self._read_numbered_cards(deal.hands)._replace(leader=deal.leader)
        if isinstance(deal, Mapping):
            return self._read_mapping(deal)
        items = structures.items_of(deal, "a deal", "hands")
        if structures.are_hands_as_read(items):
            return self._read_numbered_cards(tuple(items))
        return self._read_hands([items] if structures.are_cards(items) else items, are_ranks=False)

    def _read_hands(self, given: Sequence[object], are_ranks: bool) -> Reading:
        hands = list(map(structures.parsed, given))
        written = [structures.written_hand(hand, f"hand {seat}") for seat, hand in enumerate(hands, 1)]
        # Digits are ranks where they come as Exercism gives them.
        are_ranks |= len(hands) > 1 and any(map(structures.is_named_cards, hands))
        one_by_one = not any(isinstance(hand, str) for hand in hands)
        return self._spelt(self.grammar.hands(written, one_by_one, "ranks" if are_ranks else None))

    def _read_numbered_cards(self, hands: Hands) -> Reading:
        """Cards as the specification numbers them."""
        for card in chain(*hands):
            if card not in self.rule_set.rules.demands or (self.rule_set.needs_ranks and not card):
                raise InputError(f"{self.rule_set.name} has no card numbered {card!r:.40}")
        return self._split(list(map(symbols_of, hands)), [])

    def _read_mapping(self, fields: Mapping[Any, Any]) -> Reading:
        keys, settings = keys_of_cards(fields), settings_in(fields.items())
        reader = self.under(settings)
        if self.given_rules and not plays_alike(reader.rule_set, self.rule_set):
            theirs, ours = reader.rule_set.name, self.rule_set.name
            raise InputError(f"this deal is for {theirs}, not {ours}; give those rules with `rules=`")
        cards, leader = [fields[key] for key in keys], settings.get("leader")
        # With a leader this is a position, in which a blank is an empty seat.
        return reader._read_fields(keys, without_last_blanks(cards) if leader is None else cards, leader)

    def _read_text_or_name(self, text: str) -> Reading:
        try:
            return self._read_text(text)
        except InputError as error:
            if len(text) > LONGEST_NAME or "/" in text or ":" in text:
                raise
            name = NUMBER.sub("", text.partition("#")[0].strip())
            if record := find_record(name):
                return self._read(record)
            if similar := list(map(repr, similar_names(name))):
                shown = " or ".join(similar[:5] + ["another in `beggar records`"] * (len(similar) > 5))
                raise InputError(f"this is no deal or record; did you mean {shown}?") from error
            raise

    def _read_text(self, written: str) -> Reading:
        text = tidy(written)
        if text.startswith(structures.OPENING_BRACKETS):
            return self._read(structures.read_literal(written.strip().strip("\N{BYTE ORDER MARK}\"'`")))
        text, has_leader, leader = text.partition("@")
        if has_leader and not re.fullmatch(r"\s*[1-9]", leader):
            raise InputError(f"@ is followed by the number of the player who leads, not {leader!r:.20}")
        if self.notation == "uva" or (self.notation is None and uva.looks_like_uva(text)):
            reading = self._spelt(self.grammar.hands(uva.dealt_hands(text), True, "suits"))
        else:
            reading = self._spelt(self.grammar.text(text.rstrip(), is_position=bool(has_leader)))
        return reading._replace(leader=int(leader[-1]) - 1) if has_leader else reading

    def _spelt(self, spelling: Spelling) -> Reading:
        suited = spelling.written if spelling.alphabet.name == "suits" else []
        return self._split(spelling.hands, [re.sub(f"[^*{SUITS}]", "", hand) for hand in suited])

    def _split(self, hands: list[str], suits: list[str]) -> Reading:
        if len(hands) != 1:
            self.cut.check_split(hands)
            return Reading(self.rule_set, hands, suits)
        if (is_unasked := not any(self.cut)) and not self.grammar.deck.is_whole(hands[0]):
            raise one_hand(hands[0], self.rule_set)
        return Reading(self.rule_set, self.cut.hands(*hands), suits and self.cut.hands(*suits), is_unasked)
