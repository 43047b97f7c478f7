"""Which `beggar` this is: its number, and a hash of its source."""

import hashlib
from functools import cache
from pathlib import Path

import beggar_spec

VERSION = "1.2.0"


@cache
def source_digest(*others: Path) -> str:
    """Of the source of the specification, this package and any others, so of all that decides a result."""
    digest = hashlib.sha256()
    for package in (Path(beggar_spec.__file__).parent, Path(__file__).parent, *others):
        for name in sorted(file.relative_to(package).as_posix() for file in package.rglob("*.py")):
            # A checkout on Windows may have other line ends, and is the same program.
            digest.update(name.encode() + (package / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
