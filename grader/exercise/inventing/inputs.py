"""Make up fair inputs for one function of the reference."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from grader.exercise.cases import CaseReader
from grader.exercise.exercise import Exercise
from grader.exercise.inventing import shapes, variations
from grader.exercise.inventing.variations import Named
from grader.exercise.model import Case
from grader.protocol.steps import Arguments, Call


def seeds_of(cases: Sequence[Case]) -> dict[str, list[Case]]:
    """Make a case of each written call, listed by function.

    A call from a contract group is moved to the group of the function's first ordinary call.
    """
    calls: dict[str, list[tuple[Case, Call]]] = defaultdict(list)
    for case in sorted(cases, key=lambda case: case.group.is_contract):
        # Several calls share out their input, so one of them alone would read the wrong lines.
        if not case.orientation and not (case.stdin and len(case.steps) > 1):
            for call in case.calls:
                calls[call.function].append((case, call))
    seeds: dict[str, list[Case]] = defaultdict(list)
    for function, found in calls.items():
        usual = found[0][0].group
        for case, call in found:
            group = replace(usual if case.group.is_contract else case.group, hidden=False)
            seeds[function].append(Case(group, "", (call,), stdin=case.stdin))
    return seeds


class Inputs:
    """Invents cases like `seeds`, each of which has one call. Each is judged as its seed is."""

    def __init__(self, exercise: Exercise, seeds: Sequence[Case]) -> None:
        self._exercise, self._seeds = exercise, seeds
        call = seeds[0].calls[0]
        self._named = exercise.reference.function(call.function).named_arguments
        self._shape = shapes.of_calls([self._named(seed.calls[0]) for seed in seeds])
        hooks, is_main = exercise.hooks, exercise.hooks_for(call)
        self.generated = is_main and "generate" in hooks
        self._parsed = is_main and "parse" in hooks
        self._shrunk_by_hook = is_main and "shrink" in hooks
        self._valid = hooks.about("valid", call)

    @staticmethod
    def _like(call: Call, named: Named) -> Call:
        """Make a call with these arguments, using keywords where `call` does."""
        arguments = tuple(named.values())[: len(call.arguments)]
        return Call(call.function, arguments, {name: named[name] for name in call.keywords})

    def _is_valid(self, call: Call) -> bool:
        hooks = self._exercise.hooks
        return not self._valid or hooks.call(self._valid, *call.arguments, **call.keywords)

    def is_fair(self, case: Case) -> bool:
        # The teacher's own hooks know the task's rules better than the written cases show them.
        trusted = self.generated and self._shrunk_by_hook
        return all(
            (trusted or self._shape.fits(self._named(call))) and self._is_valid(call)
            for call in case.calls
        )

    def invent(self, count: int, rng: Random) -> Iterator[Case]:
        """Yield up to `count` new cases. A try that a hook rejects is not repeated."""
        for _ in range(count):
            if self.generated:
                seed = self._seeds[0]
                arguments = self._exercise.hooks.call("generate", rng)
                call = Call(seed.calls[0].function, arguments)
            else:
                seed = rng.choice(self._seeds)
                named = variations.vary(self._named(seed.calls[0]), self._shape, rng)
                call = self._like(seed.calls[0], named)
                if self._parsed:
                    try:
                        call = CaseReader(self._exercise).parsed(call)
                    except ValueError:  # The `parse` hook has the last word.
                        continue
            if self._is_valid(call):
                yield replace(seed, steps=(call,))

    def simpler(self, *arguments: object) -> Iterator[Arguments]:
        """Yield simpler arguments, for an exercise without a `shrink` hook."""
        if not self._parsed:
            for named in variations.simpler({str(at): each for at, each in enumerate(arguments)}):
                yield tuple(named.values())
