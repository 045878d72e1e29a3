"""Each case starts as after a fresh load, and the student does not pay for that."""

import pytest

from tests.support import grade, made

SPIN = """import time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""
# Each has a top level, and an expression that changes its state and is true only the first time.
UNDONE = {
    "warm": (
        "import functools\nn = [0]\n@functools.cache\ndef g(k):\n    n[0] += 1\ng(0)",
        "(g(0), g(1), n) == (None, None, [2])",
    ),
    "warm_bounded": (
        "import functools\nn = []\n@functools.lru_cache\ndef g(k):\n    n.append(k)\ng(0)",
        "(g(0), n) == (None, [0])",
    ),
    "read_only": (
        "class D(dict):\n    clear = __setitem__ = None\nd = D(a=[])",
        "d['a'].append(1) or d == {'a': [1]}",
    ),
    "slots": (
        "class S:\n    __slots__ = ('a',)\ns = S()",
        "not hasattr(s, 'a') and not setattr(s, 'a', 1)",
    ),
    "closure": (
        "def make():\n    n = 0\n    def g():\n        nonlocal n\n        n += 1\n"
        "        return n\n    return g\ng = make()",
        "g() == 1",
    ),
    "default": ("def g(a=[]):\n    a.append(1)\n    return a", "g() == [1]"),
    "attribute": ("class C: pass", "not hasattr(C, 'a') and not setattr(C, 'a', 1)"),
    "queue": ("import collections\nq = collections.deque([1, 2])", "q.popleft() == 1"),
    "dice": ("import random\nr = random.Random(1)", "r.random() == random.Random(1).random()"),
}
RELOADED = {
    "generator": ("g = (n for n in range(99))", "next(g) == 0"),
    "iterator": ("g = iter([0, 1, 2])", "next(g) == 0"),
    "counter": ("import itertools\ng = itertools.count()", "next(g) == 0"),
    "table": ("t = list(range(30_000))", "t.pop() == 29_999"),
}
# A quick top level is run again only after a change, so none of these changes may go unseen.
QUICK = UNDONE | RELOADED
QUICK |= {
    "rebound": ("n = 0", "n == 0 and not globals().update(n=1)"),
    "key": ("d = {'a': 1}", "d.setdefault('b', d.pop('a'))"),
    "moved": ("a, b = [0, 1], [2]", "b.insert(0, a.pop()) or a == [0]"),
    "order": (
        "from collections import OrderedDict\nd = OrderedDict(a=1, b=1)",
        "d.move_to_end(next(iter(d))) or list(d) == ['b', 'a']",
    ),
    "instance": (
        "class C: pass\nc = C()\nc2 = [C()]",
        "not vars(c2[0]) and not setattr(c2[0], 'a', 1)",
    ),
    "on_function": ("def g(): pass", "not vars(g) and not setattr(g, 'a', 1)"),
    "bound": ("take = [0, 1].pop", "take() == 1"),
    "field": (
        "from dataclasses import *\n@dataclass\nclass C:\n    a: list[int]\nc = C([1])",
        "c.a.pop()",
    ),
    "bytes": ("b = bytearray(1)", "b[0] == 0 and not b.__setitem__(0, 1)"),
    "private": ("n = {}\nexec('a = [1]\\ng = lambda: a.pop()', n)\ng = n['g']\ndel n", "g()"),
    "in_library": ("import sys\nsys.seen = [1]", "sys.seen.pop()"),
    "seeded": ("import random\nrandom.seed(3)", "random.random() == random.Random(3).random()"),
    "depth": (
        "import sys\nsys.setrecursionlimit(3000)",
        "sys.getrecursionlimit() == 3000 and not sys.setrecursionlimit(500)",
    ),
    "file": ("open('a', 'w').close()", "not __import__('os').remove('a')"),
}
KEPT = """import dataclasses, time
@dataclasses.dataclass(frozen=True)
class Pair:
    first: int
LOADED, STEPS, seen = time.perf_counter(), [Pair(1), {"a": (1, 2)}], set()
def f(x):
    seen.add(x)
    seen.remove(x)
    return LOADED
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {}
    for name, (top, first_time) in (UNDONE | RELOADED).items():
        when = "x in (0, 1, 9)" if name in RELOADED else "True"
        body = f"def f(x):\n    if {when}:\n        assert {first_time}\n    return x\n"
        files[f"{name}_.py"] = f"{SPIN}spin(0.03)\n{top}\n{body}"
    for name, (top, first_time) in QUICK.items():
        files[f"quick_{name}_.py"] = f"{top}\ndef f(x):\n    assert {first_time}\n    return x\n"
    files["kept_.py"] = KEPT
    files["slow_.py"] = SPIN + "def f(x):\n    spin(0.15 if x < 4 else 0)\n    return x\n"
    files["both_.py"] = files["slow_.py"] + "spin(0.012)\n"
    cases = "cases:\n" + "".join(f"  - call: f({n})\n" for n in range(40))
    limits = "limits: {case_cpu_seconds: 0.3, submission_cpu_seconds: 0.9, free_cpu_seconds: 0.005}"
    return grade(made(tmp_path_factory.mktemp("fresh"), cases, settings=limits), files)


@pytest.mark.parametrize(
    "student", [*UNDONE, *RELOADED, *(f"quick_{n}" for n in QUICK), "slow", "both"]
)
def test_it_passes_every_case(graded, student):
    assert (graded[f"{student}_"]["status"], graded.failures(f"{student}_")) == ("graded", {})


def test_a_module_that_no_case_changes_is_loaded_once(graded):
    assert len({row["actual"] for row in graded.cases("kept_")}) == 1


def test_reloading_does_not_hold_a_large_table_twice(tmp_path):
    source = "t = b'x' * 140_000_000\ndef f(x):\n    return x\n"
    graded = grade(made(tmp_path, "cases:\n  - call: f(1)\n  - call: f(2)\n"), {"ada.py": source})
    assert (graded["ada"]["status"], graded.failures("ada")) == ("graded", {})


def test_time_zones_can_be_read_wherever_this_python_keeps_them(tmp_path):
    source = "import zoneinfo\ndef f(x):\n    zoneinfo.ZoneInfo('Europe/Paris')\n    return x\n"
    graded = grade(made(tmp_path, "cases:\n  - call: f(1)\n"), {"ada.py": source})
    assert (graded["ada"]["notes"], graded.failures("ada")) == ("", {})
