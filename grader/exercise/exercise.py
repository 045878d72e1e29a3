"""An exercise ready to grade with: its cases, and the reference's answer to each."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader import text
from grader.errors import InputError
from grader.execution import values
from grader.execution.unit import Ending, Job, Observation, Outcome, Run
from grader.exercise import mistakes, reference
from grader.exercise.comparison import same
from grader.exercise.config import Config
from grader.exercise.document import Faults, shown
from grader.exercise.fixtures import FixtureReader
from grader.exercise.hooks import Hooks
from grader.exercise.mistakes import Mistake
from grader.exercise.model import Arguments, Case, Group
from grader.exercise.reference import Reference


@dataclass(frozen=True, eq=False)
class Exercise:
    config: Config
    reference: Reference
    hooks: Hooks
    mistakes: dict[str, Mistake]
    cases: tuple[Case, ...] = ()
    """Hidden cases come last, and run in processes of their own."""
    expected: tuple[Observation, ...] = ()
    reference_fingerprint: str = ""

    @cached_property
    def groups(self) -> dict[Group, range]:
        """Each group, with where its cases are."""
        spans: dict[Group, range] = {}
        for index, case in enumerate(self.cases):
            spans[case.group] = range(spans.get(case.group, [index])[0], index + 1)
        return spans

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return tuple(case.input for case in self.cases)

    @cached_property
    def _hidden(self) -> int:
        return sum(case.group.hidden for case in self.cases)

    @cached_property
    def yes_or_no(self) -> bool:
        """Whether the reference only ever answers True or False."""
        return {value for seen in self.expected for value in seen.values} <= {"true", "false"}

    @cached_property
    def fingerprint(self) -> str:
        """Changes with whatever in the exercise could change a raw score."""
        answers = [(seen.values, seen.arguments, seen.error_types) for seen in self.expected]
        config = self.config
        parts = (
            self.groups,
            self.inputs,
            answers,
            config.limits,
            config.cap_percent,
            config.packages,
        )
        return hashlib.sha256(ascii((config.function, parts)).encode()).hexdigest()

    @property
    def reader(self) -> FixtureReader:
        return FixtureReader(self.config, self.reference, self.hooks)

    def job(
        self, files: Mapping[str, bytes], chosen_file: str = "", cases: Sequence[Case] | None = None
    ) -> Job:
        config = self.config
        inputs = self.inputs if cases is None else tuple(case.input for case in cases)
        return Job(
            files,
            config.function,
            config.file_name,
            inputs,
            config.limits,
            config.packages,
            chosen_file,
            self._hidden if cases is None else 0,
        )

    def mistake_jobs(self) -> dict[str, Job]:
        return {name: self.job(m.files, m.path.name) for name, m in self.mistakes.items()}

    def reference_job(self, cases: Sequence[Case] | None = None) -> Job:
        return self.job(self.reference.files, self.reference.path.name, cases)

    def ask_reference(self, run: Run, cases: Sequence[Case] | None = None) -> Outcome:
        """The reference runs just as a submission does, so it is known to fit the limits."""
        outcome = run(self.reference_job(cases))
        if fault := outcome.fault or outcome.loading.failed_import:
            remedy = (
                "List it under `packages:` in the config"
                if outcome.loading.missing_packages
                else "Mend it"
            )
            raise InputError(
                f"{shown(self.reference.path)}: the reference does not load: {fault}. {remedy}."
            )
        return outcome

    def spell(self, arguments: Arguments) -> dict[str, str]:
        """Each argument by name, as a person would write it."""
        names = [*self.reference.parameters, *map(str, range(len(arguments)))]
        spelled = "spell" in self.hooks
        return {
            name: self.hooks.call("spell", name, value) if spelled else values.show(value)
            for name, value in zip(names, arguments, strict=False)
        }

    def show_call(self, arguments: Arguments) -> str:
        return f"{self.config.function}({', '.join(self.spell(arguments).values())})"

    def size(self, case: Case) -> Any:
        """The one meaning of "smaller"."""
        if "size" in self.hooks:
            return len(case.calls), [self.hooks.call("size", *call) for call in case.calls]
        return len(case.calls), len(case.input)

    def objection(self, case: Case, seen: Observation) -> str:
        """Why what the reference did cannot be this case's answer, if it cannot."""
        if seen.ending is Ending.RAISED:
            if case.raises in seen.error_types:
                return ""
            if (
                not case.raises
                and not case.stated
                and self.reference.raises_on_purpose(seen.file, seen.line)
            ):
                return ""
            raised = f"the reference raises {seen.message} ({seen.file} line {seen.line})"
            return f"{raised}. Mend the case, or add `raises: {seen.error_types[0]}`."
        if seen.ending is not Ending.RETURNED:
            how = seen.ending.replace("_", " ")
            return (
                f"the reference does not finish this case ({how}). Make it smaller, "
                "or raise `limits:`."
            )
        answers = [values.decode(value) for value in seen.values]
        for leaf in values.flatten(answers):
            if isinstance(leaf, values.Opaque):
                return (
                    f"the reference returns {values.show(leaf)}. Have it return plain data, "
                    "within `result_bytes`."
                )
        answer = text.shorten(values.show(answers[-1]), 200)
        if case.raises:
            return (
                f"`raises` is {case.raises}, but the reference returns {answer}. "
                "Correct or remove `raises`."
            )
        if case.stated and not any(same(answers[-1], s, case.group.compare) for s in case.stated):
            stated = text.shorten(values.show(case.stated[-1]), 200)
            return (
                f"`expected` is {stated}, but the reference returns {answer}. Correct the case, "
                "or remove `expected`."
            )
        return ""

    def with_cases(self, cases: Sequence[Case], run: Run, faults: Faults) -> "Exercise":
        """This exercise with these cases instead, answered by the reference."""
        ordered = tuple(sorted(cases, key=lambda case: case.group.hidden))
        outcome = self.ask_reference(run, ordered)
        reported = set()
        for case, seen in zip(ordered, outcome.observations, strict=True):
            if (case.group, case.name) not in reported and (
                objection := self.objection(case, seen)
            ):
                reported.add((case.group, case.name))
                faults.append(f"{case.place}: {objection}")
        return replace(
            self,
            cases=ordered,
            expected=tuple(map(_as_stated, ordered, outcome.observations)),
            reference_fingerprint=outcome.source.fingerprint,
        )


def _as_stated(case: Case, seen: Observation) -> Observation:
    """`raises: LookupError` accepts any LookupError, not only the reference's KeyError."""
    if case.raises not in seen.error_types:
        return seen
    return replace(seen, error_types=seen.error_types[seen.error_types.index(case.raises) :])


def without_cases(config: Config, faults: Faults) -> Exercise:
    solution = reference.read(config.reference, config.function)
    catalogue = mistakes.read(config.mistakes, solution, faults)
    return Exercise(config, solution, Hooks(config.hooks), catalogue)


def examine(config: Config, run: Run, faults: Faults) -> Exercise:
    """As much of the exercise as can be read. What cannot is added to `faults`."""
    bare = without_cases(config, faults)
    exercise = bare.with_cases(bare.reader.read_all(faults), run, faults)
    if not faults and not any(group.points for group in exercise.groups):
        faults.append(f"{exercise.cases[0].place}: no group is worth anything. Give one `points`.")
    idle = (
        seen.arguments == tuple(values.encode(list(call)) for call in case.calls)
        for case, seen in zip(exercise.cases, exercise.expected, strict=True)
    )
    if not faults and exercise.reference.in_place and all(idle):
        faults.append(
            f"{shown(config.reference)}:1: "
            f"{config.function} returns nothing and changes nothing, so "
            "any code would pass. Have it return its answer; what it prints is not graded."
        )
    return exercise


def load(config: Config, run: Run) -> Exercise:
    faults = Faults()
    exercise = examine(config, run, faults)
    faults.stop()
    return exercise
