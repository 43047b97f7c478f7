"""A job's progress, in a file that is only ever replaced whole."""

import hashlib
import json
import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from textwrap import shorten
from typing import Any

from filelock import FileLock, Timeout

from beggar.errors import InputError
from beggar.jobs.job import Job, Summed
from beggar.wording import counted
from beggar_spec.cards import SYMBOLS

FORMAT = "beggar-{}-checkpoint"
VERSION = 1
LARGEST_FILE = 1 << 26

PAUSES = (0.01, 0.03, 0.1, 0.3, 1.0, 0.0)
"""The seconds between tries to save. Windows replaces no file while a virus scanner or a backup reads it."""

HELD = "%s is locked, perhaps by another program, so it lacks the latest deals."


def load(path: Path, job: Job[Summed]) -> Summed:
    """A checkpoint holds a job's first deals, so it serves any job that starts with the same ones."""
    if not path.exists():
        return job.summary_type()
    saved = _read(path, job)
    theirs, ours = saved["job"], json.loads(json.dumps(job.identity()))
    deals, start = saved["summary"]["deals"], theirs.pop("range of deals")[0]
    reasons = list(_differences(theirs, {name: ours[name] for name in ours.keys() - {"range of deals"}}))
    if start != job.start or start + deals > job.stop:
        reasons.append(f"range: this one must start at {start}, and cannot stop before {start + deals}")
    if reasons:
        which = "in order" if theirs["seed"] is None else f"from seed {theirs['seed']}"
        raise InputError(
            f"{path} is the checkpoint of another job, and holds {counted(deals, 'deal')} {which} "
            f"(indexes {start}:{start + deals}). It differs in {'; '.join(reasons)}"
        )
    return job.summary_type.from_json(saved["summary"])


def save(path: Path, job: Job[Summed], summary: Summed) -> None:
    contents = json.loads(json.dumps({"job": job.identity(), "summary": summary}, default=vars))
    for find in (*contents["summary"]["longest"], *contents["summary"]["loops"]):
        if find[-1] is None:
            find.pop()
    heading = {"format": FORMAT.format(job.name), "version": VERSION, "sha256": _digest(contents)}
    draft = path.with_name(path.name + ".draft")
    try:
        for pause in PAUSES:
            with suppress(PermissionError):
                with draft.open("w", encoding="utf-8") as file:
                    file.write(json.dumps(heading | {"contents": contents}))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
                return
            time.sleep(pause)
        logging.getLogger("beggar").warning(HELD, path)
    except OSError as error:
        raise InputError(f"cannot save {path}: {error.strerror}. What it held is intact") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _read(path: Path, job: Job[Summed]) -> Any:
    damaged = InputError(f"{path} is damaged, or is not the checkpoint of a {job.name}")
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        raise damaged
    try:
        saved = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise damaged from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT.format(job.name):
        raise damaged
    if saved.get("version") != VERSION:
        raise InputError(f"{path} has format version {saved.get('version')!r}, and beggar reads {VERSION}")
    if saved.get("sha256") != _digest(saved.get("contents")):
        raise damaged
    return saved["contents"]


@contextmanager
def claimed(path: object) -> Iterator[Path]:
    """The operating system holds the lock, so a run that is killed leaves none behind."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(f"`checkpoint=` takes the name of a file, not {path!r:.40}")
    try:
        file = Path(os.path.realpath(path))
        lock = FileLock(f"{file}.lock").acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"{path} is in use by another run") from error
    except (OSError, ValueError) as error:
        raise InputError(f"cannot keep a checkpoint at {path}: {error}") from error
    with lock:
        yield file


def _digest(contents: object) -> str:
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


def _differences(theirs: dict[str, Any], ours: dict[str, Any]) -> Iterator[str]:
    for name in sorted(theirs.keys() | ours.keys()):
        saved, given = theirs.get(name), ours.get(name)
        if name == "rules":
            yield from _differences(theirs[name], ours[name])
        elif saved != given:
            yield f"{name}: {_shown(name, saved)} there, and {_shown(name, given)} here"


def _shown(name: str, value: Any) -> str:
    if name == "deck":
        value = {SYMBOLS[card]: value.count(card) for card in sorted(set(value))}
    return "none" if value is None else shorten(json.dumps(value), 200)
