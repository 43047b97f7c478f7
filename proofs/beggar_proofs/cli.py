import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from beggar.cli.files import OutputPath
from beggar.cli.options import (
    SHIELD,
    Count,
    DealCommand,
    echo_json,
    join_arguments,
    json_option,
    max_cards_option,
    named_rules,
    progress_bar,
)
from beggar.cli.signals import unwinding_on
from beggar.errors import InputError
from beggar.notation import read_game
from beggar_spec.rule_sets import CLASSIC

if TYPE_CHECKING:
    from beggar_proofs.bookkeeping import Settings
    from beggar_proofs.running.selection import Claims


@click.command("prove", cls=DealCommand)
@click.argument("names", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Add the slow theorems and the contracts.")
@click.option("--contracts", is_flag=True, help="Check only the contracts, with CrossHair.")
@click.option("--list", "listing", is_flag=True, help="State the claims, and prove nothing.")
@click.option("--verbose", "-v", is_flag=True, help="Give each claim in full, with what it uses and trusts.")
@click.option("--deal", metavar="DEAL", help="Prove that this deal, position or record never ends.")
@click.option(
    "--piece",
    "pieces",
    metavar="CARDS",
    multiple=True,
    help="Prove that long hands made of these pieces never end against J-. May be repeated.",
)
@click.option(
    "--rules", metavar="NAME|FILE.toml", help="The rules of the deal, or that the theorems must cover."
)
@max_cards_option
@click.option(
    "--lean",
    metavar="FILE",
    type=OutputPath(),
    help="Write the proof for Lean, in place of the solvers, and have Lean check it.",
)
@click.option(
    "--smt2",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write each query to a file in this folder.",
)
@click.option("--solver", type=click.Choice(["z3", "both"]), help="[default: both, if cvc5 is installed]")
@click.option(
    "--timeout", type=Count(1, 10**6), default=900, help="Seconds for one query in one solver, or for Lean."
)
@click.option("--jobs", type=Count(1, 1000), help="How many processes.  [default: one for each core]")
@json_option
def command(
    names: tuple[str, ...],
    everything: bool,
    contracts: bool,
    listing: bool,
    verbose: bool,
    deal: str | None,
    pieces: tuple[str, ...],
    rules: str | None,
    max_cards: int,
    lean: Path | None,
    smt2: Path | None,
    solver: str | None,
    timeout: int,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Prove theorems about the rules and the engine.

    With no NAMES, proves the quick ones. Exits with 1 unless every claim is established.
    """
    from beggar_proofs.running import proving, report, selection

    # By default SIGTERM would end this process at once, and leave the solvers or Lean running.
    click.get_current_context().with_resource(unwinding_on("SIGTERM"))

    rule_set = None if rules is None else named_rules(rules)
    if deal is not None:
        # The further words are those of the deal, or of a record's name.
        deal, names = join_arguments([deal, *names]), ()
    names = tuple(name.removeprefix(SHIELD) for name in names)
    if lean:
        from beggar_proofs.lean.exporting import export

        if everything or contracts or listing or smt2 or solver or names or (deal is not None and pieces):
            raise InputError(
                "--lean goes with --deal, --piece or nothing, and not with other theorems or solvers"
            )
        if rule_set and deal is None and not pieces:
            raise InputError("with --lean, --rules applies only to --deal or --piece")
        rule_set, position = (rule_set or CLASSIC, None) if deal is None else read_game(deal, rule_set)
        sys.exit(0 if export(lean, rule_set, position, pieces, max_cards, timeout, as_json) else 1)
    if listing and smt2:
        raise InputError("--list builds no queries; leave it out to write them with --smt2")
    is_particular = bool(names or pieces or deal is not None)
    everything = everything or (listing and not contracts and not is_particular)
    claims = selection.choose_claims(names, everything, contracts, deal, pieces, rule_set, max_cards)
    if listing and as_json:
        echo_json(report.claims_as_json(claims))
    elif listing:
        click.echo(report.claims_as_text(claims), nl=False)
    elif not _show(
        claims, proving.settings_of(solver, timeout, smt2), jobs, verbose or is_particular, as_json
    ):
        sys.exit(1)


def _show(claims: "Claims", settings: "Settings", jobs: int | None, in_full: bool, as_json: bool) -> bool:
    """Tells of each result as it comes. A failure is told in full, unless it only follows from another."""
    from beggar_proofs.running.proving import establish
    from beggar_proofs.running.report import ContractResult, Result
    from beggar_proofs.running.workers import SolverCrashError

    listed = {theorem.name for theorem in claims.theorems}

    def tell(result: Result | ContractResult) -> None:
        if as_json:
            progress.console.print(result.line)
            return
        is_brief = result.passed or (isinstance(result, Result) and result.rests_on in listed)
        # Stopping wipes the bar, which would otherwise be drawn through the text.
        progress.stop()
        click.echo(result.line if is_brief and not in_full else result)
        progress.start()

    try:
        with progress_bar() as progress:
            bar = progress.add_task("Proving", total=1)
            report = establish(claims, settings, jobs, tell, lambda share: progress.advance(bar, share))
    except SolverCrashError as error:
        raise click.ClickException(str(error)) from error
    if as_json:
        echo_json(report.as_json())
    else:
        hint = "\n--verbose gives each claim in full.\n\n"
        click.echo(report.summary() if in_full else hint + report.summary(with_each_trust=True))
    return report.passed
