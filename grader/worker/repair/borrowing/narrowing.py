"""Narrow the many differences from a right solution down to the few that mend the work."""

from collections.abc import Callable
from itertools import combinations, islice

_MOST_TRIES = 400
_MOST_IN_A_SMALL_SET = 3
_MOST_SMALL_SETS = 100
_RUN_LENGTHS = (32, 16, 8, 4, 3, 2, 1)
_WITHIN_REACH = 4
"""A set that is too large by more than this is not searched for pairs to drop."""

Chosen = tuple[int, ...]
"""Some of the differences, by their places among all."""
Test = Callable[[Chosen], bool]


def _without_runs(chosen: Chosen, passes: Test) -> Chosen:
    """Drop ever shorter runs while the rest passes, which is delta debugging."""
    for length in _RUN_LENGTHS:
        start = 0
        while start + length <= len(chosen):
            if passes(rest := chosen[:start] + chosen[start + length :]):
                chosen = rest
            else:
                start += 1 + length // 4
    return chosen


def passing_sets(count: int, most: int, test: Test) -> list[Chosen]:
    """The sets of up to `most` differences that were seen to pass, smallest first.

    All of the differences together pass, and none of them does not.
    """
    best = everything = tuple(range(count))
    tried = {everything: True, (): False}

    def passes(chosen: Chosen) -> bool:
        if chosen not in tried and len(tried) < _MOST_TRIES:
            tried[chosen] = test(chosen)
        return tried.get(chosen, False)

    before: Chosen = ()
    while best != before:
        before, best = best, _without_runs(best, passes)
        if best == before and 2 < len(best) <= most + _WITHIN_REACH:
            # Lines that are far apart may only go together, as a variable's first and last do.
            best = next(filter(passes, combinations(best, len(best) - 2)), best)
    # The student's own approach may need just a line or two, which no such steps lead to.
    sizes = range(1, min(most, len(best) - 1, _MOST_IN_A_SMALL_SET) + 1)
    small = (each for size in sizes for each in combinations(everything, size))
    any(map(passes, islice(small, _MOST_SMALL_SETS)))
    return sorted((each for each in tried if tried[each] and len(each) <= most), key=len)
