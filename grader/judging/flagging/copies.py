"""Find code that is the same or nearly so, where that is unlikely by chance."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from grader.judging.flagging.overlap import Author, ClassVersions, Overlap, SubmittedVersion
from grader.judging.grades import Grade
from grader.protocol.job import Source


@dataclass(frozen=True)
class Solution:
    """The reference, or a known solution."""

    name: str
    files: dict[str, bytes]
    source: Source


@dataclass(frozen=True)
class Match:
    grades: tuple[Grade, ...]
    solution: Solution | None
    is_exact: bool
    names: tuple[str, ...]
    """The graded names whose code matches. Empty if all of it does."""
    overlap: Overlap
    given: frozenset[str]
    """The runs of tokens that were handed out, and so are no part of the match."""

    @cached_property
    def flags(self) -> list[str]:
        """The flags that it earns. A team's likeness to itself earns none."""
        is_between_students = len(set(map(author_of, self.grades))) > 1
        reasons = {"known-solution": self.solution, "identical": is_between_students}
        flags = [flag for flag, holds in reasons.items() if holds]
        return ["similar"] if flags and not self.is_exact else flags


def author_of(grade: Grade) -> str:
    return grade.submission.handin.team or grade.person.student


def _versions(
    sources: dict[Author, Source], given: frozenset[str]
) -> dict[str, list[SubmittedVersion]]:
    """The versions of the whole, under no name, and of each graded name if there are several."""
    found: dict[str, dict[str, SubmittedVersion]] = defaultdict(dict)
    for author, source in sources.items():
        parts = [(form.name, form.fingerprint, (form,)) for form in source.forms if form.name]
        for name, fingerprint, forms in [("", source.fingerprint, source.forms), *parts]:
            if fingerprint not in found[name]:
                found[name][fingerprint] = SubmittedVersion(forms, given)
            found[name][fingerprint].authors.append(author)
    return {name: list(versions.values()) for name, versions in sorted(found.items())}


def _alike(
    name: str, versions: list[SubmittedVersion]
) -> Iterator[tuple[frozenset[Author], bool, Overlap]]:
    """Each group of authors that match, whether they do so exactly, and by how much."""
    comparison = ClassVersions(versions)
    for version in versions:
        if len(version.authors) > 1 and comparison.is_telling(version):
            yield frozenset(version.authors), True, comparison.overlap(version, version)
    if name:  # Honest answers to one part are too often nearly alike.
        return
    for one, other in comparison.near_pairs():
        # The first author stands for a version. The others are shown beside that one.
        yield frozenset([one.authors[0], other.authors[0]]), False, comparison.overlap(one, other)


def find(
    grades: list[Grade], solutions: tuple[Solution, ...], given: frozenset[str]
) -> list[Match]:
    """The matches in a class, the closest first."""
    handed_in: dict[Author, list[Grade]] = defaultdict(list)
    for grade in sorted(grades, key=lambda grade: grade.person.student):
        # Members of a team may hand in different work.
        handed_in[f"{author_of(grade)} {grade.source.fingerprint}"].append(grade)
    sources: dict[Author, Source] = {n: each.source for n, each in enumerate(solutions)}
    sources |= {author: theirs[0].source for author, theirs in handed_in.items()}

    found: dict[tuple[frozenset[Author], bool], Match] = {}
    for name, versions in _versions(sources, given).items():
        for group, is_exact, overlap in _alike(name, versions):
            if match := found.get((group, is_exact)):
                if match.names:
                    found[group, is_exact] = replace(match, names=(*match.names, name))
            elif students := sorted(author for author in group if isinstance(author, str)):
                members = tuple(grade for author in students for grade in handed_in[author])
                known = next((each for n, each in enumerate(solutions) if n in group), None)
                is_whole = len({sources[author].fingerprint for author in group}) == 1
                names = (name,) if name and not is_whole else ()
                found[group, is_exact] = Match(members, known, is_exact, names, overlap, given)
    matches = [match for match in found.values() if match.flags]
    return sorted(matches, key=lambda match: (match.is_exact, match.overlap), reverse=True)
