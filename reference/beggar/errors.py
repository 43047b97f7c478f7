"""The errors that a user can put right."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

KEYWORD = re.compile(r'`([a-z_]+)=(?:True|"?([^`"]*)"?)`')


class InputError(ValueError):
    """Bad input. The message is one line that says what is wrong and where.

    It names an option as Python does, between backquotes: `notation=`, `halve=True`, `hands="equal"`.
    """

    def for_command_line(self) -> str:
        """The message with its options as they are typed: --notation, --halve, --hands equal."""
        message = str(self).replace("`deviations=`", "--as")
        return KEYWORD.sub(lambda found: f"--{found[1].replace('_', '-')} {found[2] or ''}".strip(), message)


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Says where any bad input was found."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def require_extra(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        command = f'pip install "beggar-my-neighbour[{extra}]"'
        raise InputError(f"{purpose} needs the '{extra}' extra: {command}")
