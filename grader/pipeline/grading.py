"""The whole flow: read, run, judge, explain, adjust, write."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.classlist import classwork
from grader.classlist.classwork import Classwork
from grader.classlist.marks import Marks
from grader.common import parallel
from grader.exercise import config as configs
from grader.explaining.investigator import Investigator
from grader.explaining.repair.mender import Mender
from grader.intake.submission import Submission
from grader.judging import adjustments, assessment, doubts
from grader.judging.flagging import flags
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.pipeline import answering
from grader.pipeline.hanging import Stopwatch
from grader.pipeline.marking import Marker
from grader.protocol.job import Run
from grader.reports.files import folder, marking_sheet, writing
from grader.reports.files.folder import ResultsFolder
from grader.reports.report import Report
from grader.reports.terminal import summary
from grader.runner import sandboxes
from grader.runner.cache import Cache
from grader.runner.cluster import Cluster
from grader.runner.local import Runner


@dataclass(frozen=True)
class GradeOptions:
    """What `grader grade` was asked to do."""

    path: Path
    config: Path | None = None
    out: Path | None = None
    roster: Path | None = None
    jobs: int | None = None
    unconfined: bool = False
    fresh: bool = False
    scheduler: str | None = None
    fixes: bool = True
    sandbox: str | None = None


def grade(options: GradeOptions) -> tuple[Report, ResultsFolder | None]:
    """Grade a class, and write its results if there is a folder for them."""
    config = configs.load(options.config)
    if options.out:
        folder.check_writable(options.out, options.path)
        marking_sheet.check_is_not_read(options.out, config.marks)
    with closing(_runner(options)) as runner:
        # Read. Nothing is written until all input has been checked.
        key = answering.load(config, runner.run)
        known = answering.known_code(key, runner.run)
        weak_spots = answering.doubts(key, runner.run)
        work = classwork.collect(
            config, key.job.functions, key.manual, options.path, options.roster, options.out
        )
        watch = Stopwatch(runner.run)
        with _results(options, watch.run, runner.protections.sandbox) as (results, cache):
            # Run, judge and explain.
            mender = Mender(key, watch.run, cache.remember if cache else None)
            run = (cache or watch).run
            marker = Marker(key, run, Investigator, mender if options.fixes else None)
            grades = _mark(marker, watch, work, options.jobs or runner.jobs)
            if options.fixes:
                grades = _borrow(mender, grades, work, options.jobs or runner.jobs)
            # Adjust.
            grades, matches = flags.apply(grades, known, key.exercise.config.recursion)
            grades = _adjust(grades, key, work)
            # Write.
            all_doubts = doubts.gather(key, weak_spots, work, grades, runner.protections)
            report = Report(
                key, runner.protections, work, grades, all_doubts, tuple(matches), watch.lost
            )
            if results:
                writing.write(report, results)
    return report.with_hook_faults(), results


def _runner(options: GradeOptions) -> Runner | Cluster:
    if options.scheduler:
        return Cluster(options.scheduler, options.unconfined, options.sandbox)
    return Runner(sandboxes.choose(options.unconfined, options.sandbox))


@contextmanager
def _results(
    options: GradeOptions, run: Run, sandbox: str
) -> Iterator[tuple[ResultsFolder | None, Cache | None]]:
    """The open results folder, and its cache."""
    if options.out is None:
        yield None, None
        return
    setting = f"sandbox={sandbox}"
    with (
        ResultsFolder(options.out).opened() as results,
        closing(Cache(options.out / folder.CACHE, run, setting, options.fresh)) as cache,
    ):
        yield results, cache
        cache.forget_unused()


def _renamed(work: Classwork, student: str) -> Mapping[str, str]:
    return work.overrides[student].function if student in work.overrides else {}


def _borrow(mender: Mender, grades: list[Grade], work: Classwork, jobs: int) -> list[Grade]:
    """Add the fixes that are borrowed from right solutions, once every score is settled."""
    lenders = mender.lenders(grades)

    def borrow(grade: Grade) -> Grade:
        return mender.borrow(grade, lenders, _renamed(work, grade.person.student))

    return parallel.each(borrow, grades, jobs, "student")


def _mark(marker: Marker, watch: Stopwatch, work: Classwork, jobs: int) -> list[Grade]:
    def mark(submission: Submission) -> Grade:
        student = submission.handin.person.student
        renamed = _renamed(work, student)
        chosen_file = work.chosen_files.get(student, "")
        return watch.timed(partial(marker.mark, submission, chosen_file, renamed))

    return parallel.each(
        mark, work.submissions, jobs, "student", lambda: summary.time_lost(watch.lost.copy())
    )


def _adjust(grades: list[Grade], key: AnswerKey, work: Classwork) -> list[Grade]:
    """Add what depends on the class as a whole: the missing, marks, lateness and overrides."""

    def adjusted(grade: Grade) -> Grade:
        student = grade.person.student
        override = work.overrides.get(student)
        grade = adjustments.with_marks(grade, key.manual, work.marks.get(student, Marks()))
        grade = adjustments.apply(grade, key.exercise.config.late, override, key.max_with_marks)
        return adjustments.awaiting_marks(grade, override)

    grades += map(assessment.absent, work.missing)
    return list(map(adjusted, sorted(grades, key=lambda grade: grade.person.student)))
