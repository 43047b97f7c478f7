import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from beggar.cli.files import OutputPath, reads
from beggar.cli.options import echo_json, json_option, named_rules, progress_bar
from beggar.cli.vectors import case_options
from beggar.errors import InputError

if TYPE_CHECKING:
    from beggar.conformance import Report
    from beggar.conformance.classes import Submission
    from beggar.conformance.options import Options

NOT_FOR_A_RERUN = ("words", "function", "each", "junit", "as_json")
CHOICE_OF_CASES = ("deals", "only", "skip", "seed", "effort")


class ReportPath(OutputPath):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        Path(value).parent.mkdir(parents=True, exist_ok=True)
        return super().convert(value, param, ctx)


@click.command("check", context_settings={"allow_interspersed_args": False}, options_metavar="[OPTIONS] --")
@click.argument("words", nargs=-1, metavar="COMMAND...")
@click.option(
    "--function",
    multiple=True,
    metavar="FILE.py:NAME",
    help="Check a Python function instead; MODULE:NAME also works.",
)
@click.option(
    "--each",
    multiple=True,
    metavar="PATTERN",
    help="Check a program for each such file, which {file} stands for. May be repeated.",
)
@click.option(
    "--pattern",
    multiple=True,
    metavar="REGEX",
    help=r"Read the output by named groups, as in '(?P<cards>\d+) turns'. May be repeated.",
)
@click.option("--stdin", metavar="TEMPLATE", help=r"Give each deal on stdin in this form, as in '{1}\n{2}'.")
@click.option("--winners", metavar="A,B", help="What the program calls its players, as in 0,1 or P1,P2.")
@click.option(
    "--require", multiple=True, metavar="FIELD,...", help="Fail a reply that lacks one of these fields."
)
@case_options
@click.option(
    "--timeout", type=float, metavar="SECONDS", help="For each answer.  [default: 30; less if it hangs]"
)
@click.option("--junit", type=ReportPath(), help="Also write a JUnit report here.")
@json_option
def command(
    words: tuple[str, ...],
    function: tuple[str, ...],
    each: tuple[str, ...],
    rules: str | None,
    winners: str | None,
    junit: Path | None,
    as_json: bool,
    **others: Any,
) -> None:
    """Test another implementation, and name its mistakes.

    COMMAND reads one deal a line and writes one JSON object a line, with any of status, cards,
    tricks, winner and loop. Or it is run once for each deal, which goes where {deal}, or {1} and {2}
    for the hands, stand in its words. The exit status is 1 if it fails.

    \b
        beggar check -- ./my-program
        beggar check --function camicia.py:simulate_game
        beggar check --each 'class/*.py' --function {file}:play
        beggar check --pattern 'turns: (?P<cards>\\d+)' -- ./their-program {deal}
    """
    from beggar.conformance.classes import Submission, submissions
    from beggar.conformance.options import Options
    from beggar.conformance.reports.junit import as_junit
    from beggar.conformance.reports.table import as_table
    from beggar.conformance.reports.text import in_words

    if each and words and (function or {"--", "--function"} & {*words}):
        raise InputError(f"put the pattern of --each in quotes: {words[0]} was taken for a command")
    if bool(words) == bool(function):
        raise InputError("give either a command after --, or --function")
    if function[1:]:
        raise InputError("give --function once; --each checks several programs")
    options = Options(rules=rules and named_rules(rules), winners=winners or (), **others)
    template = Submission("".join(function), words)
    programs = submissions(each, template) if each else {"beggar check": template}
    for program in programs.values():
        _protect_program(program.words or [program.function.rpartition(":")[0]], junit)
    found = _check_each(programs, options) if each else {"beggar check": _check_one(template, options)}
    reports = {name: _with_rerun(found[name], programs[name], options) for name in programs}
    passed = sum(map(bool, reports.values()))
    if junit:
        junit.write_bytes(as_junit(reports))
    if not each:
        (report,) = reports.values()
        echo_json(report.as_json()) if as_json else click.echo(in_words(report))
    elif as_json:
        listed = [{"file": file, **report.as_json()} for file, report in reports.items()]
        echo_json({"passed": passed == len(reports), "programs": listed})
    else:
        click.echo("\n".join(as_table(reports, aligned=sys.stdout.isatty())))
        verdict = "PASSED" if passed == len(reports) else "FAILED"
        notes = dict.fromkeys(note for report in reports.values() if report for note in report.notes)
        click.echo("\n".join([f"{verdict}: {passed} of {len(reports)} passed.", *notes]), err=True)
    if passed < len(reports):
        raise click.exceptions.Exit(1)


def _check_one(program: "Submission", options: "Options") -> "Report":
    with progress_bar() as bar:
        task, told = bar.add_task("Checking", total=None), set()

        def diagnosing(done: int, total: int) -> None:
            bar.update(task, description="Looking for the cause", completed=done, total=total)
            if bar.disable and (third := 3 * done // total) and third not in told:
                told.add(third)
                bar.console.print(f"Looking for the cause: {done / total:.0%} of the work allowed is done.")

        def checking(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)

        return program.check(replace(options, progress=checking, diagnosis_progress=diagnosing))


def _check_each(programs: dict[str, "Submission"], options: "Options") -> dict[str, "Report"]:
    from beggar.conformance.classes import check_each

    with progress_bar() as bar:
        return dict(bar.track(check_each(programs, options), len(programs), description="Checking"))


def _protect_program(words: Sequence[str], junit: Path | None) -> None:
    """The report may replace an earlier one, but never the program or a file that the program needs."""
    if not (junit and junit.is_file()):
        return
    for name in (shutil.which(words[0]) or "", *words, *(word.partition("=")[2] for word in words)):
        with suppress(OSError):
            if Path(name).is_file() and Path(name).samefile(junit):
                reads(Path(name), "the program under test")
    # Which modules and other files a program loads cannot be told without running it.
    with junit.open("rb") as file:
        if junit.suffix.lower() != ".xml" and file.read(5) not in (b"", b"<?xml"):
            raise InputError(f"{junit} holds something other than a report; give --junit another name")


def _with_rerun(report: "Report", program: "Submission", options: "Options") -> "Report":
    if not report.smallest:
        return report
    words = _rerun(report.smallest.rerun_deals, program, options)
    return replace(report, rerun=" ".join(map(_quoted_for_cmd if os.name == "nt" else shlex.quote, words)))


def _rerun(deals: Sequence[str], program: "Submission", options: "Options") -> Iterator[str]:
    """With no deals, it is the whole check again."""
    context = click.get_current_context()
    yield from ("beggar", "check", *(f"--deal={deal}" for deal in deals))
    yield from [f"--function={program.function}"] if program.function else []
    if options.rules is None and options.rule_set.name != "classic":  # a record brought them
        yield f"--rules={options.rule_set.name}"
    for option in context.command.params:
        name, flag = option.name or "", option.opts[0]
        if (
            name not in (*NOT_FOR_A_RERUN, *(CHOICE_OF_CASES if deals else ()))
            and context.get_parameter_source(name) is click.ParameterSource.COMMANDLINE
        ):
            values = context.params[name] if option.multiple else [context.params[name]]
            yield from (flag if isinstance(value, bool) else f"{flag}={value}" for value in values)
    yield from ("--", *program.words) if program.words else ()


def _quoted_for_cmd(word: str) -> str:
    """A quote is doubled, as `cmd` knows no escape. So are backslashes before one, for the program."""
    if re.fullmatch(r"[\w.:=/\\-]+", word):
        return word
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", word) + '"'
