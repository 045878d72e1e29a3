"""Put a suspected mistake to the test, on inputs that are not among the exercise's cases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from random import Random

from grader.common.errors import GraderFault, InputError
from grader.exercise import jobs
from grader.exercise.inventing.inputs import Inputs
from grader.exercise.model import Case
from grader.explaining import trials
from grader.explaining.memo import Memo
from grader.judging.grades import Example
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judge, Verdict
from grader.protocol import steps
from grader.protocol.job import Job, Run
from grader.protocol.steps import Arguments, Call

INVENTED = 100
NEAR_A_FAILURE = 30
Witnesses = dict[str, Example | None]
"""Mistakes, each with a failed case that shows it, if one may be shown."""
_Plan = tuple[Judge, dict[str, list[str]]]
"""The probes' judge, and the inputs that are each mistake's signs, if any, simplest first."""


class Prober:
    """Runs what the exercise's `probes` hook asks for, as one job."""

    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._exercise, self._run = key.exercise, run
        plain = [c for c in key.cases if len(c.steps) == 1 and key.exercise.hooks_for(c.steps[0])]
        plain.sort(key=lambda c: (c.group.hidden, bool(c.rules), c.group.is_contract))
        self._model = plain[0] if plain else None
        """A probe is judged as this case is."""
        self._written = {case.input: case for case in reversed(plain)}
        hidden = (call for case in key.cases if case.group.hidden for call in case.calls)
        self._hidden = set(map(self._question, filter(key.exercise.hooks_for, hidden)))
        self._plans = Memo[_Plan]()

    def __call__(self, job: Job, suspects: tuple[str, ...]) -> tuple[list[Example], Witnesses]:
        """Every probe, whether it passed or not, and the suspects that stood the test."""
        if "probes" not in self._exercise.hooks or not (model := self._model) or not suspects:
            return [], dict.fromkeys(suspects)
        judge, signs_of = self._plans.get(suspects, lambda: self._plan(model, suspects))
        tried = trials.results(self._run, job, judge)
        wrong = {e.case.input: e for e in tried if e.judgement.verdict is Verdict.WRONG_ANSWER}
        # Controls that never finished rule nothing out.
        finished = 2 * sum(bool(each.seen.observations) for each in tried) > len(tried)
        witnesses: Witnesses = {}
        for name, signs in signs_of.items():
            failed = [wrong[sign] for sign in signs if sign in wrong]
            failed.sort(key=lambda each: each.case.is_probe)  # A written case has its own `why`.
            if not signs or (failed and finished):
                witnesses[name] = next(filter(self._may_be_shown, failed), None)
        return tried, witnesses

    def _may_be_shown(self, example: Example) -> bool:
        """Whether the probe gives no hidden case away. It may happen to ask what one asks."""
        case = example.case
        return not case.group.hidden and self._question(case.calls[0]) not in self._hidden

    def _question(self, call: Call) -> str:
        """A key that is equal for calls that ask the same, whether by position or by keyword."""
        return steps.encode([Call(call.function, self._exercise.by_position(call))])

    def _case(self, model: Case, arguments: Arguments) -> Case:
        call = self._exercise.with_arguments(model.calls[0], arguments)
        case = Case(model.group, "extra", (call,), is_probe=True)
        written = self._written.get(case.input)
        return written if written and not written.group.hidden else case

    def _plan(self, model: Case, suspects: tuple[str, ...]) -> _Plan:
        cases: dict[str, Case] = {}
        signs = {}
        for name in suspects:
            if (offered := self._exercise.hooks.call("probes", name)) is None:
                continue  # The hook failed.
            own, controls = ([self._case(model, a) for a in part] for part in offered)
            signs[name] = [case.input for case in own]
            cases |= {case.input: case for case in (*own, *controls)}
        return Judge(trials.answered(self._exercise, self._run, list(cases.values()))), signs


class MistakeComparer:
    """Tests whether a submission answers new inputs just as a mistake unknown to the hook."""

    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._key, self._exercise, self._run = key, key.exercise, run
        self._known = Memo[list[Example]]()

    def agrees(self, job: Job, mistake: str, failed: Iterable[Case]) -> bool:
        """Whether the two answer alike. `failed` are the cases that the mistake fails."""
        if not (known := self._known.get(mistake, lambda: self._results(mistake, failed))):
            return True  # Scripts and programs cannot be varied, so their cases have to do.
        found = trials.results(self._run, job, Judge([(e.case, e.expected) for e in known]))
        return [_conduct(each) for each in found] == [_conduct(each) for each in known]

    def _results(self, mistake: str, failed: Iterable[Case]) -> list[Example]:
        try:
            cases = {case.input: case for case in self._invented(failed)}
        except InputError as error:  # A hook failed, which must not stop the grading.
            raise GraderFault(str(error)) from None
        written = {case.input for case in self._key.cases}
        new = [case for each, case in cases.items() if each not in written]
        new.sort(key=lambda case: case.group.hidden)
        job = jobs.of_mistakes(self._exercise, self._key.job)[mistake]
        judge = Judge(trials.answered(self._exercise, self._run, new))
        found = trials.results(self._run, job, judge)
        # After a timeout, what else finishes depends on the time that is left.
        return list(takewhile(lambda each: each.seen.observations, found))

    def _invented(self, failed: Iterable[Case]) -> Iterator[Case]:
        exercise = self._exercise
        seeds: dict[str, list[Case]] = defaultdict(list)
        for case in self._key.cases:
            if len(case.calls) == 1:
                seeds[case.calls[0].function].append(case)
        last = {case.calls[0].function: case for case in failed if len(case.calls) == 1}
        for function, case in last.items():
            inputs, (call,) = Inputs(exercise, seeds[function]), case.calls
            yield from filter(inputs.is_fair, inputs.invent(INVENTED, Random(0)))
            if "shrink" in exercise.hooks and exercise.hooks_for(call):
                offers = exercise.hooks.call("shrink", *exercise.by_position(call))
                for arguments in islice(offers, 0, None, len(offers) // NEAR_A_FAILURE + 1):
                    yield replace(case, steps=(exercise.with_arguments(call, arguments),))


def _conduct(example: Example) -> object:
    judgement = example.judgement
    return judgement.verdict, "" if judgement.passed else judgement.actual
