"""Measure how much code two pieces of work share, and how rare that code is in the class.

Code is compared in runs of tokens, with names and constants blanked. Work that has the same
fingerprint is one `SubmittedVersion`, so a source does not look common because many handed it in.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.protocol.job import Form

RUN_TOKENS = 8
# A run is rare if a few versions have it, or a small share of those in a large class.
FEW = 3
RARE = 0.1
# Fewer versions than this cannot tell what is usual.
ENOUGH_VERSIONS = 12
# The same code is flagged from this many runs, about a dozen lines. A common run counts for less.
LONG = 130
COMMON_RUN = 0.75
# A near copy has this many lines of its own, and shares this much of the smaller version.
ENOUGH_LINES = 18
ENOUGH_WEIGHT = 30
LEAST_SHARE = 0.6
PLAIN_SHARE = 0.75
SHARE_OF_SHORT_ANSWERS = 0.9
# Each version is compared with a bounded number of others, so the cost is linear in the class.
_HOLDERS_ASKED = 8
_MOST_COMPARED = 4

Author = str | int
"""A student's or a team's piece of work, or the position of a known solution."""


def runs(form: Form) -> list[str]:
    """The run that starts at each token."""
    tokens = form.tokens.replace("\n", "")
    return [tokens[at : at + RUN_TOKENS] for at in range(len(tokens) - RUN_TOKENS + 1)]


def token_places(form: Form) -> list[int]:
    """The place of each token."""
    lines = zip(form.places, form.tokens.split("\n"), strict=False)
    return [place for place, tokens in lines for _ in tokens]


class SubmittedVersion:
    """Some code, less what was handed out, and all who handed it in."""

    def __init__(self, forms: Sequence[Form], given: frozenset[str]) -> None:
        self.authors: list[Author] = []
        self.is_long = False
        """One of its forms is long, for short answers do not add up to a long one."""
        places: dict[str, int] = {}
        for form in forms:
            middles = token_places(form)[RUN_TOKENS // 2 :]
            found = zip(runs(form), middles, strict=False)
            own = {run: place for run, place in found if run not in given}
            self.is_long |= len(own) >= LONG
            places |= own
        self.runs = tuple(map(sys.intern, places))
        self.lines = len(set(places.values()))
        """Those that do more than repeat another."""

    @property
    def is_solution(self) -> bool:
        return isinstance(self.authors[0], int)


@dataclass(frozen=True, order=True)
class Overlap:
    """What a page says of a match."""

    percent: int
    """How much of the smaller version is in the other."""
    unique_percent: int
    """How much of that is in nobody else's work."""


class ClassVersions:
    """The versions that a class has of one graded name, or of all of them."""

    def __init__(self, versions: list[SubmittedVersion]) -> None:
        self._versions = versions
        self._holders: dict[str, list[SubmittedVersion]] = defaultdict(list)
        for version in versions:
            for run in version.runs:
                self._holders[run].append(version)
        self._knows_usual = len(versions) >= ENOUGH_VERSIONS
        size = max(len(versions), ENOUGH_VERSIONS)
        self._weights = {
            run: min(1, math.log(size / len(holders), size / 2))
            for run, holders in self._holders.items()
            if len(holders) <= max(FEW, RARE * size)
        }
        """From 1, for a run that only a pair has, down. Common runs are left out."""
        self._totals = {version: self._weight(version.runs) for version in versions}

    def _weight(self, some_runs: Sequence[str]) -> float:
        return sum(self._weights.get(run, 0) for run in some_runs)

    def is_telling(self, version: SubmittedVersion) -> bool:
        """Whether two authors are unlikely to write this very code by chance."""
        size = COMMON_RUN * len(version.runs) + (1 - COMMON_RUN) * self._totals[version]
        return (version.is_long and size >= LONG) or self._are_near(version, version)

    def _are_near(self, one: SubmittedVersion, other: SubmittedVersion) -> bool:
        if min(one.lines, other.lines) < ENOUGH_LINES:
            return False
        shared, smaller = _shared(one, other), min(len(one.runs), len(other.runs))
        if len(shared) < LEAST_SHARE * smaller:
            return False
        # Rarity would hide a known solution that many have copied.
        if one.is_solution or other.is_solution or not self._knows_usual:
            if one.is_long and other.is_long:
                return len(shared) >= PLAIN_SHARE * smaller
            if len(shared) >= max(2 * LONG, SHARE_OF_SHORT_ANSWERS * smaller):
                return True
        lighter = min(self._totals[one], self._totals[other])
        enough = max(ENOUGH_WEIGHT, LEAST_SHARE * lighter)
        return self._knows_usual and self._weight(shared) >= enough

    def _nearest(self, version: SubmittedVersion) -> list[SubmittedVersion]:
        """The versions that seem to have most of this one's rare runs."""
        votes: Counter[SubmittedVersion] = Counter()
        for run in version.runs:
            if run in self._weights:
                votes.update(self._holders[run][:_HOLDERS_ASKED])
        del votes[version]
        return [other for other, _ in votes.most_common(_MOST_COMPARED)]

    def near_pairs(self) -> Iterator[tuple[SubmittedVersion, SubmittedVersion]]:
        """Each student's version with those that it is a near copy of. A pair may come twice."""
        solutions = [version for version in self._versions if version.is_solution]
        for version in self._versions:
            if version.lines >= ENOUGH_LINES and not version.is_solution:
                sources = [each for each in solutions if self._are_near(each, version)]
                near = (each for each in self._nearest(version) if self._are_near(each, version))
                yield from ((each, version) for each in sources[:1] or near)

    def overlap(self, one: SubmittedVersion, other: SubmittedVersion) -> Overlap:
        shared = _shared(one, other)
        unique = sum(len(self._holders[run]) == len({one, other}) for run in shared)
        smaller = min(len(one.runs), len(other.runs))
        return Overlap(100 * len(shared) // smaller, 100 * unique // len(shared))


def _shared(one: SubmittedVersion, other: SubmittedVersion) -> list[str]:
    return list(filter(set(other.runs).__contains__, one.runs))
