"""Point out submissions worth a look. A flag never changes a score."""

from collections import defaultdict
from dataclasses import dataclass, replace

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
