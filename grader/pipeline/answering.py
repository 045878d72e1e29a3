"""Run the teacher's own code, to make an exercise's answer key."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.common.errors import InputError
from grader.common.files import shown
from grader.common.notes import Note, note
from grader.common.text import decode
from grader.exercise import decorated, jobs
from grader.exercise import exercise as exercises
from grader.exercise.document import Faults
from grader.exercise.exercise import Config, Exercise
from grader.exercise.fixtures import FixtureReader
from grader.exercise.model import Case, Check
from grader.exercise.solution import reference, stubs
from grader.judging import checks, objections, weaknesses
from grader.judging.comparing import written_files
from grader.judging.flagging import overlap
from grader.judging.flagging.copies import Solution
from grader.judging.flagging.flags import KnownCode
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading, Objection
from grader.protocol import values
from grader.protocol.job import Observation, Outcome, Run, Source
from grader.protocol.kinds import Running
from grader.reports.wording import say

MOST_REASONS = 3
"""How many are given when the reference passes no test of a file."""


def ask_reference(exercise: Exercise, run: Run, cases: Sequence[Case]) -> Outcome:
    """Run the reference on these cases. Raises InputError if it does not load."""
    outcome = run(jobs.of_reference(exercise, cases))
    if outcome.loading.lacking:  # Even if it catches the error, its answers may not be the same.
        needs = note(Grading.REFERENCE_NEEDS, *outcome.loading.lacking)
        raise InputError(f"{shown(exercise.reference.path)}: {say(needs)}.")
    if fault := outcome.fault or outcome.loading.failed_import:
        remedy = "Mend it"
        if outcome.loading.missing_packages:
            remedy = "List it under `packages:` in the config"
        raise InputError(
            f"{shown(exercise.reference.path)}: the reference does not load: {say(fault)}. "
            f"{remedy}."
        )
    return outcome


def _cases_of_file(exercise: Exercise, run: Run, file: Case, faults: Faults) -> list[Case]:
    """A case for each test in a group's file."""
    path = file.group.tests
    (listing,) = ask_reference(exercise, run, [file]).transcripts
    seen = listing.observations[0] if listing.observations else Observation()
    if not seen.value:
        cause = seen.error or listing.cause or note(Running.OUT_OF_MEMORY)
        faults.append(say(note(Objection.TESTS_DO_NOT_LOAD, path, seen.raised, cause=cause)))
        return []
    tests = values.decode(seen.value)
    if not tests:
        faults.append(say(note(Objection.NO_TESTS, f"{path}:1")))
    return decorated.cases(exercise.config, file, tests)


def _graded(file: Case, tests: list[Case], faults: Faults) -> list[Case]:
    """A file's tests, without those that its group lists as `handed_out`."""
    names, handed_out = {test.name for test in tests}, file.group.handed_out
    faults.extend(
        f"{file.place}: {file.name} has no test `{name}`. Take it off `handed_out`."
        for name in handed_out
        if tests and name not in names
    )
    return [test for test in tests if test.name not in handed_out]


def _with_tests(
    exercise: Exercise, run: Run, cases: Sequence[Case], faults: Faults
) -> tuple[list[Case], list[Note]]:
    """Replace each test file with those of its tests that the reference passes.

    The notes say why the others are left out.
    """
    kept: list[Case] = []
    left_out: list[Note] = []
    for case in cases:
        if not case.test or case.test.id:
            kept.append(case)
        elif tests := _graded(case, _cases_of_file(exercise, run, case, faults), faults):
            reasons = _reasons_to_leave_out(exercise, run, tests)
            passed = [test for test, reason in zip(tests, reasons, strict=True) if not reason]
            kept += decorated.with_points(passed)
            left_out += filter(None, reasons)
            if all(reasons):
                faults.append(say(note(Objection.NO_TEST_LEFT, f"{case.group.tests}:1")))
                faults.extend(say(reason) for reason in reasons[:MOST_REASONS] if reason)
    return kept, left_out


def _reasons_to_leave_out(exercise: Exercise, run: Run, tests: list[Case]) -> list[Note | None]:
    """Run each test on the reference, and give the objection to it or None.

    A test that hangs may use up the time for all, so those that it cut off are tried again.
    """
    reasons: dict[Case, Note | None] = {}
    while waiting := [test for test in tests if test not in reasons]:
        transcripts = ask_reference(exercise, run, waiting).transcripts
        for test, seen in zip(waiting, transcripts, strict=True):
            cut_off = seen.cause is not None and seen.cause.kind is Running.ALLOWANCE_LIMIT
            if not cut_off or test is waiting[0]:
                reasons[test] = objections.to_test(test, seen)
    return [reasons[test] for test in tests]


def answer(exercise: Exercise, run: Run, cases: Sequence[Case], faults: Faults) -> AnswerKey:
    """The key for these cases. Those that the reference cannot answer are added to `faults`."""
    cases, left_out = _with_tests(exercise, run, cases, faults)
    if not cases:
        return AnswerKey(exercise, (), (), Source())
    cases = sorted(cases, key=lambda case: case.group.hidden)
    outcome = ask_reference(exercise, run, cases)
    observed = list(zip(cases, outcome.transcripts, strict=True))
    inferred = checks.infer(observed)
    groups = {
        group: replace(group, checks=found, inferred=True) for group, found in inferred.items()
    }
    cases = [replace(case, group=groups.get(case.group, case.group)) for case in cases]
    if any(Check.OUTPUT in found for found in inferred.values()):
        outcome = ask_reference(exercise, run, cases)  # The first run kept only its start.
    reported = set()
    for case, transcript in zip(cases, outcome.transcripts, strict=True):
        objection = objections.objection(exercise.reference, case, transcript)
        # A broken rule is told once for its group, however many cases reach the line.
        subject = objection if transcript.breach else case.family
        if objection and subject not in reported:
            reported.add(subject)
            faults.append(f"{case.place}: {say(objection)}")
    lacks = objections.files_lacked(outcome)
    if reported:  # What the reference could not read may be the cause of the other faults.
        faults.extend(map(say, lacks))
    expected = tuple(
        written_files.without_unchanged(
            case, objections.as_stated(case, seen), exercise.config.files
        )
        for case, seen in zip(cases, outcome.transcripts, strict=True)
    )
    doubts = (*checks.doubts(observed, inferred), *lacks, *left_out)
    return AnswerKey(exercise, tuple(cases), expected, outcome.source, doubts)


def _does_nothing(key: AnswerKey) -> bool:
    watched = checks.steps_of(key.answered)
    return {seen.value for _, _, seen in watched} == {checks.NONE} and not checks.effects(watched)


def examine(config: Config, run: Run, faults: Faults) -> AnswerKey:
    """Make the key for as much of the exercise as can be read. The rest is added to `faults`."""
    exercise = exercises.read(config, faults)
    reader = FixtureReader(exercise)
    key = answer(exercise, run, reader.read_all(faults), faults)
    key = replace(key, manual=tuple(reader.manual))
    if not faults and not key.max_score:
        place = key.cases[0].place if key.cases else shown(config.fixtures)
        subject = "no group with cases" if key.manual else "no group"
        faults.append(f"{place}: {subject} is worth anything. Give one `points`.")
    if not faults and _does_nothing(key):
        faults.append(
            f"{shown(config.reference)}:1: the reference returns nothing and changes nothing in "
            "any case, so any code would pass. Have it return or print its answer."
        )
    return key


def load(config: Config, run: Run) -> AnswerKey:
    """Make the exercise's key, or raise InputError with every fault in it."""
    faults = Faults()
    key = examine(config, run, faults)
    faults.stop()
    return key


def empty_passes(key: AnswerKey, run: Run) -> list[Note]:
    """Name the tests that a blank file passes, or one whose definitions do nothing."""
    answered = [(case, seen) for case, seen in key.answered if case.test and case.group.points]
    if not answered:
        return []
    cases, expected = zip(*answered, strict=True)
    tests, solution = replace(key, cases=cases, expected=expected), key.exercise.reference
    job, name = jobs.hurried(tests.job), solution.path.name
    sources = ("", stubs.stub(solution, solution.names))
    outcomes = [run(jobs.of_files(job, {name: source.encode()}, name)) for source in sources]
    return list(weaknesses.of_empty_solutions(tests, outcomes))


def doubts(key: AnswerKey, run: Run) -> list[Note]:
    """What may be wrong with the exercise itself."""
    found = [*key.doubts, *weaknesses.of_cases(key), *weaknesses.of_second_run(key, run(key.job))]
    found += empty_passes(key, run)
    if starter := key.exercise.config.starter:
        job = jobs.of_files(key.job, reference.program_files(starter), starter.name)
        found += weaknesses.of_starter(key, run(jobs.hurried(job)))
    return found


def known_code(key: AnswerKey, run: Run) -> KnownCode:
    """Fingerprint the starter, the reference and the known solutions, for flagging copies."""
    config = key.exercise.config

    def described(path: Path) -> Source:
        job = jobs.of_files(jobs.on_cases(key.job, ()), reference.program_files(path), path.name)
        source = run(job).source
        # A starter may leave it to students to define the names.
        if source.fault or not (source.fingerprint or path == config.starter):
            reason = say(source.fault) if source.fault else "it defines nothing that the cases use"
            raise InputError(f"{shown(path)}: {reason}. Mend it, or take it out of the config.")
        return source

    sources = {config.reference: key.reference_source}
    sources |= {path: described(path) for path in config.known_solutions}
    solutions = (
        Solution(path.name, reference.program_files(path), source)
        for path, source in sources.items()
    )
    starter = described(config.starter) if config.starter else Source()
    forms = list(starter.handed_out)
    for name, data in key.job.given.items():
        if name.endswith(".py"):
            job = jobs.of_files(jobs.on_cases(key.job, ()), {name: data}, name)
            forms += run(replace(job, starter=decode(data))).source.handed_out
    given = frozenset(each for form in forms for each in overlap.runs(form))
    return KnownCode(starter.fingerprint, tuple(solutions), given)
