"""A promise together with the plan of its proof, which is carried out when it is first needed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial, wraps
from typing import cast

from beggar_proofs.lemmas.tools.sharing import Arguments, name_of_call, shared
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.logic import Formula, Term, is_variable
from beggar_proofs.trusted.programs.calls import Call, Promise
from beggar_proofs.trusted.programs.verifying import Plan, Site, Use, verify
from beggar_proofs.trusted.stand_ins.shapes import matched
from beggar_proofs.trusted.transport import restated


@dataclass(frozen=True, eq=False)
class Summary:
    """In a `Plan`'s `calls`, it stands for a call of its function."""

    call: Call

    requires: Sequence[Formula]
    """Any variable in it that is not among the arguments is a ghost, for which a caller may give a term."""

    ensures: Formula | Callable[..., Formula | bool]
    """A formula about the call, or a function of the result and the arguments as they are afterwards."""

    plan: Plan = field(default_factory=Plan)

    home: tuple[str, str] | None = None
    """The module and the name under which its proof is shared."""

    @cached_property
    def promise(self) -> Promise:
        call, ensures = self.call, self.ensures
        then = call.gives(lambda result: ensures(result, *call.after)) if callable(ensures) else ensures
        return Promise(call, self.requires, then)

    @property
    def fact(self) -> Fact:
        if self.home is None:
            return self._own_fact
        return _as_promised(shared(*self.home, partial(verify, self.promise, self.plan)), self.promise)

    @cached_property
    def _own_fact(self) -> Fact:
        return verify(self.promise, self.plan)

    def about(self, *arguments: object) -> Fact:
        """Its fact, for a call with these arguments."""
        pairs = matched(self.call.arguments, arguments)
        return self.fact.where({ours: theirs for ours, theirs in pairs if is_variable(ours)})

    def use(
        self, ghosts: Mapping[Term, Term] | None = None, hints: Callable[..., Iterable[Fact]] = lambda *_: ()
    ) -> Use:
        return Use(self.promise, self.fact, ghosts or {}, hints)

    def __call__(self, _: Site) -> Use:
        return self.use()


@cache
def _as_promised(fact: Fact, promise: Promise) -> Fact:
    return restated(fact, promise.formula)


def summary(function: Callable[Arguments, Summary]) -> Callable[Arguments, Summary]:
    """As `lemma`, for a function that makes a summary."""

    @wraps(function)
    def with_home(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Summary:
        name = name_of_call(function, *arguments, *keywords.items())
        return replace(function(*arguments, **keywords), home=(function.__module__, name))

    return cast(Callable[Arguments, Summary], cache(with_home))


def calling(*summaries: Summary) -> dict[Callable[..., object], Callable[[Site], Use]]:
    """For a `Plan`'s `calls`."""
    return {each.call.function: each for each in summaries}
