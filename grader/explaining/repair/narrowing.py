"""Narrow the many differences from a right solution down to the few that mend the work."""

from collections.abc import Callable, Sequence
from itertools import combinations, islice

MOST_TRIES = 400
MOST_IN_A_SMALL_SET = 3
MOST_SMALL_SETS = 130

Chosen = tuple[int, ...]
"""Some of the differences, by their places among all."""


def _without_runs(chosen: Chosen, length: int) -> list[Chosen]:
    starts = range(0, len(chosen), max(1, length // 2))
    return [rest for at in starts if (rest := chosen[:at] + chosen[at + length :])]


def passing_sets(
    count: int, most: int, passing: Callable[[Sequence[Chosen]], list[Chosen]]
) -> list[Chosen]:
    """The sets of up to `most` differences that were seen to pass, smallest first.

    Ever shorter runs are dropped while the cases pass, which is delta debugging. That misses a few
    differences that work only without all the others, so the smallest sets are then tried in turn.
    """
    if not count:
        return []
    tried: dict[Chosen, bool] = {}

    def passed(sets: Sequence[Chosen]) -> list[Chosen]:
        new = [each for each in dict.fromkeys(sets) if each not in tried]
        new = new[: MOST_TRIES - len(tried)]
        tried.update(dict.fromkeys(new, False) | dict.fromkeys(passing(new), True))
        return [each for each in sets if tried.get(each)]

    best = everything = tuple(range(count))
    length = max(1, count // 2)
    while length:
        smaller = passed([best, *_without_runs(best, length)])
        smaller = [each for each in smaller if each != best]
        if smaller:
            # Runs that can each be dropped can often be dropped together.
            merged = [set(best).intersection(*smaller[: n + 1]) for n in range(len(smaller))]
            smaller += passed([tuple(sorted(each)) for each in merged if each])
            best = min(smaller, key=len)
        else:
            length //= 2
    sizes = range(1, min(len(best) - 1, most, MOST_IN_A_SMALL_SET) + 1)
    small = (each for size in sizes for each in combinations(everything, size))
    passed(list(islice(small, MOST_SMALL_SETS)))
    return sorted((each for each in tried if tried[each] and len(each) <= most), key=len)
