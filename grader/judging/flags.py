"""Point out submissions worth a look. A flag never changes a score."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import InputError
from grader.execution.unit import Run
from grader.exercise import reference
from grader.exercise.document import shown
from grader.exercise.exercise import Exercise
from grader.judging.grades import Grade

MEANINGS = {
    "starter": "The function has no body yet. The wrong file may have been handed in.",
    "known-solution": (
        "The same code as the reference or a known solution, apart from names, comments and prints."
    ),
    "identical": "The same code as a classmate's, apart from names, comments and prints. "
    "Short solutions can be alike by chance.",
    "no-recursion": "No recursive call was seen, and this exercise teaches recursion.",
}


@dataclass(frozen=True)
class KnownCode:
    """Fingerprints, taken by the worker just as a submission's is."""

    starter: str
    solutions: frozenset[str]


def known_code(exercise: Exercise, run: Run) -> KnownCode:
    def fingerprint(path: Path) -> str:
        source = run(exercise.job(reference.program_files(path), path.name, ())).source
        if not source.fingerprint:
            reason = source.fault or f"it does not define {exercise.config.function}"
            raise InputError(f"{shown(path)}: {reason}. Mend it, or take it out of the config.")
        return source.fingerprint

    config = exercise.config
    solutions = {exercise.reference_fingerprint, *map(fingerprint, config.known_solutions)}
    return KnownCode(fingerprint(config.starter) if config.starter else "", frozenset(solutions))


def apply(grades: list[Grade], known: KnownCode, recursion: bool) -> list[Grade]:
    authors: dict[str, set[str]] = defaultdict(set)
    for grade in grades:
        authors[grade.source.fingerprint].add(grade.submission.handin.team or grade.person.student)

    def flagged(grade: Grade) -> Grade:
        source = grade.source
        if not source.fingerprint:
            return grade
        if source.stub or source.fingerprint == known.starter:
            return replace(grade, flags=("starter",))
        raised = {
            "known-solution": source.fingerprint in known.solutions,
            "identical": len(authors[source.fingerprint]) > 1,
            "no-recursion": recursion and not source.recursive,
        }
        return replace(grade, flags=tuple(flag for flag in raised if raised[flag]))

    return list(map(flagged, grades))
