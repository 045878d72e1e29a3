"""Decide whose work is searched for a fix, search it only once, and add the result to the grade."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from grader.common import cells, rewriting, text
from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.exercise import inventing, jobs, spelling
from grader.explaining.memo import Memo
from grader.explaining.repair.borrowing import BorrowingSearch, lines_changed
from grader.explaining.repair.confirming import Confirmation, GeneratedCases
from grader.explaining.repair.lenders import Lenders, Remember
from grader.explaining.repair.screening import ReferenceSteps
from grader.explaining.repair.search import FixSearch
from grader.judging.grades import Fix, Grade
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.judging.verdicts import Verdict
from grader.protocol.job import Job, Run

Search = TypeVar("Search", bound=FixSearch)
_LEAST_LINES_ROUND_A_SLIP = 5
"""In a shorter file, one borrowed line may be the whole answer."""


def _digest(key: AnswerKey) -> str:
    """Hash all that a search depends on besides its job. Points are not among that."""
    folders = Path(__file__).parent, Path(inventing.__file__).parent
    paths = [path for folder in folders for path in sorted(folder.glob("*.py"))]
    paths.append(Path(rewriting.__file__))
    code = [path.read_bytes() for path in paths]
    groups = [(g.name, g.check_names, g.compare, span) for g, span in key.groups.items()]
    about = code, groups, key.output_rules, key.expected, key.job.files, key.exercise.hooks.code
    return hashlib.sha256(ascii(about).encode()).hexdigest()


def _near_miss(fix: Fix) -> Note:
    line, *others = sorted({*fix.lines, *(gap + 1 for gap in fix.gaps)})
    details = (str(len(others)),)
    if notebook := cells.notebook_name(fix.fixed):
        place = cells.locate(fix.fixed, line)
        return cells.CellNote(
            Grading.ONE_EDIT_AWAY, details, fix.file, line, None, notebook, *place
        )
    return note(Grading.ONE_EDIT_AWAY, *details, file=fix.file, line=line)


def _failed(grade: Grade) -> list[int]:
    return [index for index, each in enumerate(grade.judgements) if not each.passed]


def _unexplained(grade: Grade, fault: GraderFault) -> Grade:
    """Record a search's fault. The score is settled, and does not need that step."""
    doubt = note(Grading.NOT_EXPLAINED, fault)
    return replace(grade, doubts=tuple(dict.fromkeys((*grade.doubts, doubt))))


def _with_fix(grade: Grade, fix: Fix, is_one_edit: bool) -> Grade:
    if fix.full_marks and is_one_edit and grade.score == 0:
        grade = replace(grade, doubts=(*grade.doubts, _near_miss(fix)))
    return replace(grade, fix=fix)


def _size(fix: Fix, grade: Grade) -> tuple[int, int]:
    """How many lines the fix changes, and how many the file has that are not blank."""
    before = text.decode(grade.submission.files[fix.file])
    return lines_changed(before, fix.fixed), sum(bool(line.strip()) for line in before.split("\n"))


def _is_better(borrowed: Fix, grade: Grade) -> bool:
    """Whether a borrowed fix mends more than the grade's own, in at most half of the lines."""
    changed, in_all = _size(borrowed, grade)
    if 2 * changed > in_all:
        return False
    if not grade.fix or borrowed.full_marks:
        return True
    return bool(grade.fix.only) and grade.fix.file == borrowed.file


class Mender:
    def __init__(self, key: AnswerKey, run: Run, remember: Remember | None = None) -> None:
        """`run` should bypass the cache, which the thousands of tries would fill."""
        self._key, self._run, self._cache = key, run, remember
        visible = (index for index, case in enumerate(key.cases) if not case.group.hidden)
        self._order = sorted(visible, key=lambda i: spelling.size(key.exercise, key.cases[i]))
        self._reference_steps = ReferenceSteps(key, run)
        self._generated = GeneratedCases(key, run)
        self._digest = _digest(key)
        self._found, self._starter = Memo[Fix | None](), Memo[str]()

    def __call__(self, grade: Grade, job: Job) -> Grade:
        try:
            fix = self._once(grade, job) if self._is_worth_searching(grade) else None
        except GraderFault as fault:
            return _unexplained(grade, fault)
        return _with_fix(grade, fix, is_one_edit=len(fix.kinds) == 1) if fix else grade

    def _is_starter(self, grade: Grade) -> bool:
        def fingerprint() -> str:
            job, name = jobs.on_cases(self._key.job, ()), self._key.job.file_name
            starter = jobs.of_files(job, {name: job.starter.encode()}, name)
            return self._run(starter).source.fingerprint

        has_both = bool(self._key.job.starter and grade.source.fingerprint)
        return has_both and grade.source.fingerprint == self._starter.get(None, fingerprint)

    def _is_worth_searching(self, grade: Grade) -> bool:
        """Whether the work is an attempt that fails a visible case.

        Work that fails only hidden cases is left alone, as its line would tell of them.
        """
        if not (grade.failed_cases or grade.load_fault):
            return False
        if grade.source.stub or self._is_starter(grade):
            return False
        verdicts = {grade.judgements[index].verdict for index in self._order}
        return bool(grade.source.file and verdicts - {Verdict.PASSED, Verdict.BROKE_RULE})

    def _once(self, grade: Grade, job: Job) -> Fix | None:
        """Find the fix, with one search for all the students who have the same files."""
        files = (*job.files.items(), *job.data.items())
        work = files, job.chosen_file, tuple(job.renamed.items())
        return self._found.get(work, lambda: self._remembered(grade, job))

    def _remembered(self, grade: Grade, job: Job) -> Fix | None:
        def search() -> str:
            fix = self._search(FixSearch, grade, job).fix()
            return json.dumps(fix and vars(fix))

        stored = json.loads(self._remember(job, f"fix {_failed(grade)}", search))
        if stored is None:
            return None
        return Fix(
            **stored | {name: tuple(stored[name]) for name in ("lines", "kinds", "only", "gaps")}
        )

    def _remember(self, job: Job, subject: str, work_out: Callable[[], str]) -> str:
        if not self._cache:
            return work_out()
        return self._cache(job, f"{self._digest} {subject}", work_out)

    def _search(self, kind: type[Search], grade: Grade, job: Job) -> Search:
        key, run = self._key, self._run
        confirmation = Confirmation(key, run, job, frozenset(_failed(grade)), self._generated)
        return kind(key, run, job, self._order, self._reference_steps, confirmation)

    def _job_of(self, grade: Grade) -> Job:
        job = self._key.job_of(grade.submission)
        return replace(job, chosen_file=grade.source.file, traits=False)

    def lenders(self, grades: Iterable[Grade] = ()) -> Lenders:
        """The reference, and those of the class who passed every case."""
        right = [self._job_of(each) for each in grades if each.judgements and not _failed(each)]
        parts = {tuple(sorted(self._key.cases[index].names)) for index in self._order}
        return Lenders(self._run, self._remember, [self._key.job, *right], sorted(parts))

    def borrow(self, grade: Grade, lenders: Lenders, renamed: Mapping[str, str]) -> Grade:
        """Look for a borrowed fix, unless small edits were enough for full marks."""
        try:
            if not self._is_worth_searching(grade) or (grade.fix and grade.fix.full_marks):
                return grade
            job = replace(self._job_of(grade), renamed=renamed)
            fix = self._search(BorrowingSearch, grade, job).borrow(lenders, grade.fix)
        except GraderFault as fault:
            return _unexplained(grade, fault)
        if not fix or not _is_better(fix, grade):
            return grade
        changed, in_all = _size(fix, grade)
        is_one_edit = changed == 1 and in_all >= _LEAST_LINES_ROUND_A_SLIP
        return _with_fix(grade, replace(fix, is_borrowed=True), is_one_edit)
