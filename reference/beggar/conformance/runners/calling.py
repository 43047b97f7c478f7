"""Loading a function and calling it. This file runs as a script, in a fresh process.

It imports nothing of ours, so it starts quickly, and the code under test may have a module called `beggar`.
"""

import inspect
import json
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from numbers import Number
from pathlib import Path
from types import ModuleType
from typing import Any

Function = Callable[..., object]
SCRIPT = __file__


def main() -> None:
    """Writes a line of JSON to stdout for the loading, and one for each call. Prints go to stderr."""
    with os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8") as replies:
        os.dup2(2, 1)
        sys.stdout = sys.stderr = os.fdopen(os.dup(2), "w", 1, encoding="utf-8", errors="backslashreplace")
        sys.path[:], source, calls, fields = pickle.loads(sys.stdin.buffer.read())
        try:
            function = pickle.loads(source) if isinstance(source, bytes) else _load(*source)
        except BaseException as error:
            replies.write(json.dumps(["unusable", _why_not_loaded(error), 0]) + "\n")
        else:
            replies.writelines(lines(function, calls, fields))
    os._exit(0)  # without waiting for the function's threads


def _load(place: str, name: str, is_file: bool) -> Function:
    """It is found as it would be by a script in that place."""
    sys.argv[:] = [place]
    sys.path.insert(0, str(Path(place).parent.resolve() if is_file else Path.cwd()))
    found: Any = ModuleType(Path(place).stem.replace("__main__", "main")) if is_file else import_module(place)
    if is_file:
        found.__file__ = place
        sys.modules.setdefault(found.__name__, found)
        exec(compile(Path(place).read_bytes(), place, "exec"), vars(found))
    own = [key for key, value in vars(found).items() if getattr(value, "__module__", "") == found.__name__]
    for part in name.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        raise LookupError(f"it has no function named {name!r}; it defines {', '.join(own) or 'none'}")
    function: Function = found
    return function


def _why_not_loaded(error: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != SCRIPT]
    if not frames:
        return str(error) if type(error) is LookupError else f"{type(error).__name__}: {error}"
    where = f"{Path(frames[0].filename).name}, line {frames[0].lineno}"
    if isinstance(error, EOFError | SystemExit):
        does = "waits for input()" if isinstance(error, EOFError) else "exits"
        return f'it {does} as it loads ({where}); put that under `if __name__ == "__main__":`'
    return f"{type(error).__name__}: {error}" + ("" if where.startswith("<") else f" ({where})")


def lines(function: Function, calls: Sequence[Sequence[object]], fields: Sequence[str]) -> Iterator[str]:
    """First what the function takes, and then what each call gives, up to the first mishap."""

    def line(kind: str, value: object) -> str:
        return json.dumps([kind, value, time.perf_counter() - start], default=partial(_plain, fields)) + "\n"

    start, printed = time.perf_counter(), sys.stderr
    yield line("loaded", _wants_text(function))
    for arguments in calls:
        start = time.perf_counter()
        try:
            returned = function(*arguments)
        except BaseException as error:
            traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
            yield line("crashed", traceback.format_exception_only(error)[-1].strip())
            return
        if not printed.closed:
            printed.flush()
        try:
            reply = returned if isinstance(returned, str) else _fields(fields, returned)
            if not (reply or isinstance(returned, Mapping | str)):
                raise TypeError(f"{returned!r:.200} is no mapping, and has none of the fields")
            yield line("returned", reply)
        except Exception as error:
            yield line("malformed", f"what the function returns cannot be read: {error}")
            return


def _fields(fields: Sequence[str], value: Any) -> dict[str, Any]:
    """Of a mapping or an object. A small value under another name is kept, as it may be misnamed."""
    if not isinstance(value, Mapping):
        names = (*fields, *getattr(value, "__dict__", ()), *getattr(value, "_fields", ()))
        names += tuple(getattr(value, "__slots__", ()))
        value = {name: getattr(value, name) for name in names if name[:1] != "_" and hasattr(value, name)}
    return {
        name: item
        for name, item in value.items()
        if name in fields
        or (isinstance(name, str) and isinstance(item, Number | str) and len(str(item)) < 100)
    }


def _plain(fields: Sequence[str], value: Any) -> object:
    """The value in a NumPy scalar, or the fields of an object such as a loop."""
    return value.tolist() if hasattr(value, "tolist") else _fields(fields, value) or repr(value)


def _wants_text(function: Function) -> list[bool]:
    """For each required parameter, whether it is annotated `str`."""
    try:
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            # An annotation may name something that is imported only for type checkers.
            signature = inspect.signature(function, annotation_format=Format.FORWARDREF)
        else:
            signature = inspect.signature(function)
    except ValueError:  # a compiled function may not say
        return []
    return [
        one.annotation in (str, "str")
        for one in signature.parameters.values()
        if one.default is one.empty and one.kind <= one.POSITIONAL_OR_KEYWORD
    ]


if __name__ == "__main__":
    main()
