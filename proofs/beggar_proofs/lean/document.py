"""Puts the Lean file together."""

import hashlib
import re
from collections.abc import Sequence
from importlib.resources import files

from beggar_proofs.lean.claims import Claim
from beggar_proofs.lean.specification import translated_specification

LEAN_VERSION = "4.33"

PROOFS = ("steps", "games", "tricks", "loops", "play", "pieces")
"""Each builds on those before it."""

GENERAL_STATEMENT = re.compile(r"^/-- (.+) -/\ndef (\w+) : Prop", re.MULTILINE)


def source(name: str) -> str:
    return (files("beggar_proofs.lean") / "sources" / f"{name}.lean").read_text(encoding="utf-8").strip()


def definitions() -> str:
    """All that the statements rest on."""
    preface = source("preface").format(lean_version=LEAN_VERSION)
    heading = "/-! # 2. The specification, translated from its Python source -/"
    return "\n\n".join([preface, source("python"), heading, translated_specification(), source("vocabulary")])


def general_claims() -> list[Claim]:
    """Those that every file has. Their statements and proofs are among the sources."""
    return [
        Claim(re.sub(r"\B([A-Z])", r"_\1", name).lower(), words, [], [])
        for words, name in GENERAL_STATEMENT.findall(source("statements"))
    ]


def document(claims: Sequence[Claim]) -> str:
    """The general theorems, and these."""
    general = general_claims()
    parts = [
        definitions(),
        "/-! # 4. The statements -/",
        *map(_statement, claims),
        source("statements"),
        "/-! # 5. The proofs -/",
        *map(source, PROOFS),
        "/-! # 6. The theorems -/",
        *(_indented(f"theorem {each.name} : {_statement_name(each)} :=", each.proof) for each in claims),
        "\n".join(f"example : {_statement_name(each)} := {each.name}" for each in general),
        "\n".join(f"#print axioms {each.name}" for each in [*claims, *general]),
    ]
    return _sealed("\n\n".join(parts) + "\n")


def _sealed(text: str) -> str:
    digest = hashlib.sha256(text.encode()).hexdigest()[:16]
    return f"-- Written by `beggar prove --lean`. The checksum of the lines below is {digest}.\n{text}"


def is_untouched(text: str) -> bool:
    """Whether this is a file that `document` wrote, in any version, with nothing changed or added."""
    return text == _sealed(text.partition("\n")[2])


def _statement(claim: Claim) -> str:
    # These are line comments, as a deal holds `/-` and `-/`, which open and close the other kind.
    comment = "".join(f"-- {line}\n" for line in claim.in_words())
    return comment + _indented(f"def {_statement_name(claim)} : Prop :=", claim.statement)


def _statement_name(claim: Claim) -> str:
    return "".join(word.capitalize() for word in claim.name.split("_"))


def _indented(heading: str, lines: Sequence[str]) -> str:
    return "\n  ".join([heading, *lines])
