"""Narrow the many differences from a right solution down to the few that mend the work."""

import operator
from collections.abc import Callable, Sequence
from itertools import accumulate, combinations, islice

MOST_TRIES = 400
MOST_IN_A_SMALL_SET = 3
MOST_SMALL_SETS = 100
RUN_LENGTHS = (1, 2, 3, 4, 8, 16, 32)

Chosen = tuple[int, ...]
"""Some of the differences, by their places among all."""


def _without_a_run(chosen: Chosen) -> list[Chosen]:
    """The set without each run of one, of two, of three, and then of ever more."""
    return [
        rest
        for length in RUN_LENGTHS
        for start in range(0, len(chosen), 1 + length // 4)
        if (rest := chosen[:start] + chosen[start + length :])
    ]


def passing_sets(
    count: int, most: int, passing: Callable[[Sequence[Chosen]], list[Chosen]]
) -> list[Chosen]:
    """The sets of up to `most` differences that were seen to pass, smallest first.

    The smallest sets are tried in turn. Failing that, runs are dropped from the whole while the
    cases pass, which is delta debugging. Each call of `passing` costs a process, so they are few.
    """
    if not count:
        return []
    tried: dict[Chosen, bool] = {}

    def passed(sets: Sequence[Chosen]) -> list[Chosen]:
        new = [each for each in dict.fromkeys(sets) if each not in tried]
        new = new[: MOST_TRIES - len(tried)]
        tried.update(dict.fromkeys(new, False) | dict.fromkeys(passing(new), True))
        return [each for each in sets if tried.get(each)]

    best = tuple(range(count))
    sizes = range(1, min(most, MOST_IN_A_SMALL_SET) + 1)
    small = islice((each for size in sizes for each in combinations(best, size)), MOST_SMALL_SETS)
    smaller = passed([*small, best])
    while smaller:
        best = min(smaller, key=len)
        if len(smaller := passed(_without_a_run(best))) > 1:
            # Runs that can each be dropped can often be dropped together.
            merged = accumulate((set(each) for each in smaller), operator.and_)
            smaller += passed([tuple(sorted(each)) for each in merged if each])
    return sorted((each for each in tried if tried[each] and len(each) <= most), key=len)
