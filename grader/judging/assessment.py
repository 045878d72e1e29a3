"""Work out a submission's raw grade from what happened when it ran."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.common.points import points_text
from grader.common.text import shorten
from grader.exercise import spelling
from grader.exercise.model import Check, Group, Output
from grader.intake.submission import Submission
from grader.judging import examples, slips, verdicts
from grader.judging.grades import Example, Grade, Status
from grader.judging.key import AnswerKey
from grader.judging.kinds import Difference, Grading
from grader.judging.scoring import GroupScore, Score, Scorer
from grader.judging.verdicts import NOT_RUN, Judge, Judgement, Verdict, lacked_time
from grader.protocol import values
from grader.protocol.job import Ending, Outcome, Transcript
from grader.protocol.kinds import REFUSALS, Running

_QUOTED_CHARACTERS = 40
_LOOSER: dict[str, dict[str, Any]] = {
    "ignore_case: true": {"ignore_case": True},
    "ignore_spacing: true": {"ignore_spacing": True},
    **{f"output: {each}": {"output": each} for each in Output if each is not Output.EXACT},
}
"""The settings of `compare` that forgive wording, as a teacher writes them."""


def absent(submission: Submission) -> Grade:
    doubts = (note(Grading.MAY_BE_UNMATCHED),) if submission.handin.in_doubt else ()
    return Grade(submission, Status.MISSING, (note(Grading.NOTHING_HANDED_IN),), doubts)


def unreadable(submission: Submission) -> Grade:
    return Grade(submission, Status.UNREADABLE, (*submission.problems, *submission.notes))


def held_back(submission: Submission) -> Grade:
    return Grade(submission, Status.AMBIGUOUS, (note(Grading.HELD_BACK),))


def not_graded(submission: Submission, fault: GraderFault) -> Grade:
    return Grade(submission, Status.GRADER_ERROR, (note(Grading.GRADER_FAULT, fault),))


def _refusals(transcripts: Sequence[Transcript], at_loading: Sequence[Note] = ()) -> list[Note]:
    acts = {*at_loading, *(act for transcript in transcripts for act in transcript.refused)}
    return [Note(kind) for kind in REFUSALS if Note(kind) in acts]


def _failed_cases_note(grade: Grade) -> Note:
    counts = Counter(grade.judgements[index].verdict for index in grade.failed_cases)
    pairs = (part for each in Verdict if each in counts for part in (each, counts[each]))
    return note(Grading.FAILED_CASES, len(grade.failed_cases), len(grade.judgements), *pairs)


class Assessor:
    def __init__(self, key: AnswerKey) -> None:
        self._key = key
        self._judge = Judge(key.answered)
        self._score = Scorer(key)
        self._guessed_truth = [i for i in key.yes_or_no if key.cases[i].group.inferred]

        def worth_as_example(index: int) -> tuple[bool, bool, object]:
            case = key.cases[index]
            return case.group.is_contract, case.generated, spelling.size(key.exercise, case)

        visible = (index for index, case in enumerate(key.cases) if not case.group.hidden)
        self._visible = sorted(visible, key=worth_as_example)
        """The cases that may be shown, best example first."""

    def __call__(self, submission: Submission, outcome: Outcome) -> Grade:
        grade = self._assess(submission, outcome)
        if outcome.loading.lacking and (grade.load_fault or grade.failed_cases):
            # There is no telling which failures are the sandbox's.
            held = note(Grading.SANDBOX_LACKS, *outcome.loading.lacking)
            return held_back(replace(submission, handin=replace(submission.handin, held=held)))
        return grade

    def _assess(self, submission: Submission, outcome: Outcome) -> Grade:
        source, loading = outcome.source, outcome.loading
        if source.ambiguous and source.fault:
            remedy = note(Grading.CHOOSE_A_FILE, self._key.exercise.config.file_name)
            return Grade(submission, Status.AMBIGUOUS, (source.fault, *submission.notes), (remedy,))
        lacking = [e for e in self._visible_errors(outcome) if e.kind is Running.MISSING_PACKAGE]
        first_hidden = len(self._visible)
        refused = _refusals(outcome.transcripts[:first_hidden], loading.refused)
        only_hidden = [a for a in _refusals(outcome.transcripts[first_hidden:]) if a not in refused]
        grade = Grade(
            submission,
            Status.GRADED,
            (*source.notes, *loading.notes, *submission.notes, *lacking[:1], *refused),
            tuple(note(Grading.IN_HIDDEN_CASE, cause=act) for act in only_hidden),
            doubts=tuple(
                note(Grading.OTHER_ATTEMPT, cause=each)
                for each in source.notes
                if each.kind in (Running.ALSO_DEFINED, Running.OTHER_PROGRAMS)
            ),
            source=source,
            paste_at=loading.paste_at,
            missing_packages=tuple(
                sorted({*loading.missing_packages, *(e.fields["package"] for e in lacking)})
            ),
        )
        if fault := outcome.fault or self._needed_import(outcome):
            return self._load_error(grade, fault)
        return self._scored(grade, outcome)

    def _visible_errors(self, outcome: Outcome) -> list[Note]:
        visible = (outcome.transcripts[index] for index in self._visible if outcome.transcripts)
        raised = (each for each in visible if each.ending is Ending.RAISED)
        return [seen.error for each in raised for seen in each.observations if seen.error]

    def _needed_import(self, outcome: Outcome) -> Note | None:
        """The failed import that the cases depend on, if every one of them raised."""
        first = outcome.loading.failed_import
        if not first or any(each.ending is not Ending.RAISED for each in outcome.transcripts):
            return None
        if not self._visible:  # What a hidden case raised must not reach the student.
            return first
        for error in self._visible_errors(outcome):
            if error.kind in (Running.MISSING_PACKAGE, Running.BROKEN_IMPORT):
                return error
            if error.cause:
                return error.cause
        return None

    def _load_error(self, grade: Grade, fault: Note) -> Grade:
        nothing = Score(Fraction(0), (GroupScore(Fraction(0), 0),) * len(self._key.groups))
        others = (each for each in grade.notes if fault not in (each, each.cause))
        return replace(
            grade,
            status=Status.LOAD_ERROR,
            load_fault=fault,
            notes=(fault, *others),
            raw=nothing,
            score=nothing.total,
            judgements=(NOT_RUN,) * len(self._key.cases),
        )

    def _scored(self, grade: Grade, outcome: Outcome) -> Grade:
        judgements = self._judge(outcome.transcripts)
        failed = tuple(i for i, each in enumerate(judgements) if each.verdict is not Verdict.PASSED)
        raw = self._score(judgements, failed)
        grade = replace(grade, raw=raw, score=raw.total, judgements=judgements, failed_cases=failed)
        if not failed:
            return grade.plus(doubts=self._not_booleans(judgements))
        constant = [self._constant_note(outcome, judgements, raw)] if raw.constant else []
        # A breach's text comes from the source, so a hidden group's cannot quote its cases.
        breaches = dict.fromkeys(seen.breach for seen in outcome.transcripts if seen.breach)
        cap = points_text(self._key.exercise.config.cap_percent)
        capped = [note(Grading.CAPPED, cap)] if raw.capped else []
        return replace(
            grade,
            notes=(*constant, *grade.notes, *breaches),
            teacher_notes=(_failed_cases_note(grade), *grade.teacher_notes, *capped),
            doubts=(*grade.doubts, *self._doubts(outcome, grade)),
            slips=slips.of(self._key.cases, grade),
            examples=examples.choose(self._key, self._failures(grade, outcome), grade.unusable),
        )

    def _doubts(self, outcome: Outcome, grade: Grade) -> Iterator[Note]:
        """Doubt the failures that a looser `compare`, or a fresh module, might have spared."""
        printing = defaultdict(set)  # Each group that checks output, with why its cases failed.
        for index in grade.failed_cases:
            group, cause = self._key.cases[index].group, grade.judgements[index].cause
            if Check.OUTPUT in group.checks:
                printing[group].add(cause and cause.kind)
        settings = defaultdict(list)
        for setting, change in _LOOSER.items():
            if won := tuple(g.name for g in printing if self._would_pass(g, change, outcome)):
                settings[won].append(f"`{setting}`")
        for won, each in settings.items():
            yield note(Grading.ONLY_WORDING, " or ".join(each), *won)
        extra = [group.name for group in printing if printing[group] == {Difference.EXTRA_NUMBERS}]
        if extra and not settings:
            yield note(Grading.ONLY_EXTRA_NUMBERS, *extra)
        if any(outcome.transcripts[index].stale for index in grade.failed_cases):
            yield note(Grading.STALE_MODULE)

    def _would_pass(self, group: Group, change: dict[str, Any], outcome: Outcome) -> bool:
        """Whether the teacher could make this change, and the whole group would then pass."""
        how, answered = replace(group.compare, **change), self._key.answered
        return all(
            verdicts.would_pass(*answered[index], outcome.transcripts[index], how)
            and not verdicts.checks_nothing(*answered[index], how)
            for index in self._key.groups[group]
        )

    def _not_booleans(self, judgements: tuple[Judgement, ...]) -> list[Note]:
        """A doubt about full marks for, say, None in place of False, where `truth` was inferred."""
        answers = {judgements[index].actual for index in self._guessed_truth} - {"True", "False"}
        quoted = shorten(min(answers, default=""), _QUOTED_CHARACTERS)
        return [note(Grading.NOT_BOOLEAN, quoted)] if answers else []

    def _constant_note(
        self, outcome: Outcome, judgements: tuple[Judgement, ...], raw: Score
    ) -> Note:
        """The note for a constant answer. The texts "True" and "False" count as the same one."""
        answers: dict[str, dict[str, bool]] = defaultdict(dict)
        for index in self._visible:
            case, seen = self._key.cases[index], outcome.transcripts[index]
            asks_yes_or_no = Check.TRUTH in case.group.checks and len(case.calls) == 1
            if asks_yes_or_no and seen.ending is Ending.RETURNED and seen.observations:
                truth = bool(values.decode(seen.observations[0].value))
                answers[case.calls[0].function][judgements[index].actual] = truth
        for truths in answers.values():
            if len(truths) > 1 and len(set(truths.values())) == 1:
                first, second, *_ = (shorten(answer, _QUOTED_CHARACTERS) for answer in truths)
                counted = "true" if all(truths.values()) else "false"
                return note(Grading.ONE_TRUTH, counted, first, second)
        if len(self._key.job.functions) > 1:
            groups = zip(self._key.groups, raw.groups, strict=True)
            return note(Grading.CONSTANT_IN, *(g.name for g, earned in groups if earned.constant))
        return note(Grading.CONSTANT)

    def _failures(self, grade: Grade, outcome: Outcome) -> Iterator[Example]:
        """The failed cases that may be shown, best example first."""
        judgements, failed = grade.judgements, set(grade.failed_cases)
        visible = (index for index in self._visible if index in failed)
        for index in sorted(visible, key=lambda index: lacked_time(judgements[index])):
            yield Example(*self._key.answered[index], outcome.transcripts[index], judgements[index])
