"""The whole flow: read, run, judge, adjust, write."""

from contextlib import ExitStack, closing
from pathlib import Path

from grader import parallel
from grader.classlist import classwork
from grader.execution import protections
from grader.execution.cache import Cache
from grader.execution.cluster import Cluster
from grader.execution.runner import Runner
from grader.exercise import config as configs
from grader.exercise import exercise as exercises
from grader.judging import adjustments, flags, scoring
from grader.judging.assessment import Assessor, absent
from grader.reports import folder, tables, writing
from grader.reports.folder import ResultsFolder
from grader.reports.report import Report


def grade(
    path: Path,
    config_path: Path | None,
    out: Path | None,
    roster: Path | None = None,
    jobs: int | None = None,
    unconfined: bool = False,
    fresh: bool = False,
    scheduler: str | None = None,
) -> tuple[Report, ResultsFolder | None]:
    config = configs.load(config_path)
    if out:
        folder.check_writable(out, path)
    with ExitStack() as stack:
        runner = (
            Cluster(scheduler, unconfined) if scheduler else Runner(protections.choose(unconfined))
        )
        run = stack.enter_context(closing(runner)).run
        exercise = exercises.load(config, run)
        known = flags.known_code(exercise, run)
        work = classwork.collect(config, path, roster, out)

        # All input has been checked, so from here on something may be written.
        results = stack.enter_context(ResultsFolder(out).opened()) if out else None
        if out:
            cache = Cache(out / folder.CACHE, run, f"confined={runner.protections.confined}", fresh)
            run = stack.enter_context(closing(cache)).run
        tables.warm_up()
        assess = Assessor(exercise, run)
        grades = parallel.each(
            lambda each: assess(each, work.chosen_files.get(each.handin.person.student, "")),
            work.submissions,
            jobs or runner.jobs,
            "student",
        )

        most = scoring.max_score(exercise)
        grades = flags.apply(grades, known, config.recursion) + [
            absent(each) for each in work.missing
        ]
        grades = [
            adjustments.apply(g, config.late, work.overrides.get(g.person.student), most)
            for g in grades
        ]
        grades.sort(key=lambda grade: grade.person.student)
        report = Report(
            exercise,
            runner.protections,
            work.layout,
            grades,
            work.left_out,
            work.unmatched,
            work.warnings,
        )
        if results:
            writing.write(report, results)
            cache.forget_unused()
        return report, results
