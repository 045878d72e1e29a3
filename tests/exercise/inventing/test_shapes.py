"""Made-up inputs keep what all of the written ones share, and still differ from them."""

from itertools import pairwise
from random import Random

import pytest

from grader.exercise.inventing import shapes, variations


def rising(items):
    return all(a < b for a, b in pairwise(items))


RULES = {
    "sorted and distinct": ([([1, 4, 9],), ([-2, 7],), ([],)], rising),
    "descending": ([([9, 4, 4],), ([7, 1],)], lambda xs: xs and xs == sorted(xs, reverse=True)),
    "positive": ([(2, 30), (17, 3)], lambda a, b: a > 0 and b > 0),
    "low and high": ([(1, 3), (-4, 4)], lambda low, high: low <= high),
    "a month": ([(1, 2000), (12, 1999)], lambda month, _: 1 <= month <= 12),
    "an index": ([([5, 3, 8], 2), ([7], 0)], lambda xs, at: 0 <= at < len(xs)),
    "a member": ([([5, 3, 8], 8), ([70, 9], 70)], lambda xs, item: item in xs),
    "equal lengths": ([([1, 2], [5, 3]), ([4], [0])], lambda a, b: len(a) == len(b)),
    "rectangular": (
        [([[1, 2, 3], [6, 5, 4]],), ([[7], [0], [2]],)],
        lambda rows: len({len(row) for row in rows}) == 1,
    ),
    "a grid of text": ([(["#.", ".."],), (["..#"],)], lambda rows: len(set(map(len, rows))) == 1),
    "an alphabet": ([("GATTACA",), ("CC",)], lambda dna: dna and set(dna) <= set("ACGT")),
    "names": ([("Ada",), ("Grace",)], str.istitle),
    "a mode": (
        [([1], "up"), ([2, 1], "down"), ([3, 8], "up"), ([], "down")],
        lambda _, mode: mode in ("up", "down"),
    ),
    "pairs": (
        [([("M", 23), ("F", 19), ("M", 22)],), ([("F", 18)],), ([],)],
        lambda rows: len({n for _, n in rows}) == len(rows) and set(dict(rows)) <= {*"MF"},
    ),
    "pairs as lists": (
        [([["M", 23], ["F", 21], ["M", 22]],), ([["F", 18]],)],
        lambda rows: len({age for _, age in rows}) == len(rows),
    ),
    "dicts as records": (
        [([{"id": 1, "mark": 5}, {"id": 2, "mark": 5}],), ([{"id": 4, "mark": 0}],)],
        lambda rows: len({row["id"] for row in rows}) == len(rows),
    ),
    "a dict's values": (
        [({"ab": 1, "c": 2},), ({"d": 3},)],
        lambda counts: len(set(counts.values())) == len(counts),
    ),
}


def made_up(written):
    calls = [{str(at): value for at, value in enumerate(call)} for call in written]
    shape, rng = shapes.of_calls(calls), Random(1)
    assert all(map(shape.fits, calls))
    varied = [variations.vary(rng.choice(calls), shape, rng) for _ in range(200)]
    shrunk = [each for call in varied[:20] for each in variations.simpler(call) if shape.fits(each)]
    return [tuple(call.values()) for call in varied + shrunk]


@pytest.mark.parametrize("name", RULES)
def test_what_is_shared_is_kept(name):
    written, rule = RULES[name]
    calls = made_up(written)
    assert [call for call in calls if not rule(*call)] == []
    assert len(set(map(repr, calls))) > 20


def test_what_one_case_breaks_is_no_rule():
    lists = [xs for (xs,) in made_up([([1, 4, 9],), ([3, -3, 3],), ([],)])]
    assert any(len(set(xs)) < len(xs) > 3 for xs in lists) and any(
        min(xs, default=0) < -3 for xs in lists
    )


def test_lists_of_equal_length_grow_together():
    assert {len(a) for a, _ in made_up(RULES["equal lengths"][0])} >= {1, 2, 3}


def test_values_of_any_shape_can_be_varied():
    odd = [(None, (1, "a"), {1, 2}), ([[1, [2]], 3], (), frozenset()), (2.5, "x", {(1, 2): [b"a"]})]
    assert len(set(map(repr, made_up(odd)))) > 20
