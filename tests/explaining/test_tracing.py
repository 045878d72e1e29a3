"""The trace of a student's calls, and what is said of a timeout."""

import html

import pytest

from grader.explaining.explainer import Explainer
from grader.reports.terminal.verdict_text import trace_line
from grader.reports.views.student.answers import detail
from tests.support import grade, made, write

LIMITS = "limits: {case_cpu_seconds: 0.2, submission_cpu_seconds: 2, submission_wait_seconds: 2}\n"
ONE_CASE = "points: 10\ncases:\n  - call: f([3, 1, 2])\n"
TRACED = {
    "recursion": """\
def f(x, i=0):
    return [] if i == 2 else [f(x, i + 1) for _ in "a"]
""",
    "changes": """\
def add(x, seen):
    seen.add(10)
    return seen
def f(x):
    x.pop()
    add(x, {9, 8})
""",
    "raises": """\
def first(x):
    return x[9]
def careful(x):
    try:
        first(x)
    except IndexError:
        pass
def f(x):
    careful(x)
    first(x)
""",
    "objects": """\
class Box(list):
    def __repr__(self):
        while True: pass
    __iter__ = __len__ = __repr__
class Jar:
    __repr__ = Box.__repr__
def g(*given):
    pass
def f(x):
    jar = Jar()
    jar.me = 1
    g(jar, Box([1]), object())
""",
    "many": """\
def leaf(i):
    return False
def start(i):
    return i == 40 and leaf(i)
def f(x):
    return any(start(i) for i in range(60))
""",
    "tables": """\
def mark(table):
    table[1][2] = 7
    look(table)
def look(table):
    pass
def use(rows):
    mark(rows)
def f(x):
    use([[0] * 5 for _ in x])
""",
    "bottomless": "def f(x):\n    return f(x)\n",
    "single": "def f(x):\n    return [y for y in x if y > 1]\n",
    "notices": "import sys\ndef g(): return sys.gettrace() is None\ndef f(x): return g()\n",
}
HANGING = {
    "outer": "def f(x):\n    while x:\n        for y in range(50):\n            z = y\n",
    "inner": "def f(x):\n    for y in x:\n        while True:\n            g()\ndef g(): pass\n",
    "swallows": "def f(x):\n    while True:\n        try:\n            while x: x += []\n"
    "        except BaseException:\n            pass\n",
    "recurs": "def f(x, n=60):\n    if n < 2:\n        return 1\n"
    "    return f(x, n - 1) + f(x, n - 2)\n",
    "recurs_in_any": "def f(x, n=40):\n    if n < 2:\n        return 0\n"
    "    return any(f(x, n - 1) for _ in x)\n",
    "sleeps": "import time\ndef f(x):\n    time.sleep(0.01)\n    time.sleep(99)\n",
    "blocks": "import queue\ndef f(x):\n    for i in range(5000): pass\n    queue.Queue().get()\n",
    "one_operation": "def n():\n    return 10**12\ndef f(x):\n    return sum(range(n()))\n",
}


def explained(folder, files):
    """The results, and each student's grade as the reports get it."""
    grades, explain = {}, Explainer.__call__

    def keep(self, *arguments):
        found = explain(self, *arguments)
        grades[next(iter(found.submission.files)).removesuffix(".py")] = found
        return found

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Explainer, "__call__", keep)
        return grade(folder, {f"{name}.py": code for name, code in files.items()}), grades


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = made(tmp_path_factory.mktemp("traced"), ONE_CASE, settings=LIMITS)
    return explained(folder, TRACED | HANGING)


def trace(graded, name):
    return [trace_line(line) for line in graded[1][name].example.trace]


def test_an_unchanged_argument_is_named_and_comprehensions_are_left_out(graded):
    assert trace(graded, "recursion") == [
        "f(x=[3, 1, 2], i=0) returned [[[]]]",
        "  f(x, i=1) returned [[]]",
        "    f(x, i=2) returned []",
    ]


def test_arguments_are_as_they_were_at_the_call(graded):
    assert trace(graded, "changes") == [
        "f(x=[3, 1, 2]) returned None",
        "  add(x=[3, 1], seen={8, 9}) returned {8, 9, 10}",
    ]


def test_a_long_argument_is_given_in_terms_of_the_callers(graded):
    assert trace(graded, "tables")[2:] == [
        "    mark(table=rows) returned None",
        "      look(table=<table with [1][2]=7>) returned None",
    ]


def test_a_caught_exception_is_told_from_one_that_ends_the_call(graded):
    assert trace(graded, "raises") == [
        "f(x=[3, 1, 2]) raised IndexError",
        "  careful(x) returned None",
        "    first(x) raised IndexError",
        "  first(x) raised IndexError",
    ]


def test_objects_are_shown_without_their_methods_or_addresses(graded):
    assert trace(graded, "objects")[1] == "  g(given=(<Jar me=1>, [1], <object …>)) returned None"


def test_trivial_calls_give_way_to_the_one_that_did_something(graded):
    assert trace(graded, "many")[1:] == [
        "  start(i=0) returned False",
        "  … 39 calls not shown, which returned False",
        "  start(i=40) returned False",
        "    leaf(i=40) returned False",
        "  … 19 calls not shown, which returned False",
    ]


def test_endless_recursion_is_cut(graded):
    *calls, last = trace(graded, "bottomless")
    assert len(calls) == 12 and all(call.endswith("raised RecursionError") for call in calls)
    assert last.endswith("calls not shown")


@pytest.mark.parametrize("name", ["single", "notices"])
def test_there_is_no_trace_of_one_call_or_of_a_run_that_went_another_way(graded, name):
    assert trace(graded, name) == []


@pytest.mark.parametrize(
    ("name", "limit", "where", "line"),
    [
        ("outer", "CPU time", "busy in the loop", 2),
        ("inner", "CPU time", "busy in the loop", 3),
        ("swallows", "CPU time", "busy in the loop", 4),
        ("recurs", "CPU time", "busy in the recursive call", 4),
        ("recurs_in_any", "CPU time", "busy in the recursive call", 4),
        ("sleeps", "waiting", "held up", 4),
        ("blocks", "waiting", "held up", 4),
        ("one_operation", "CPU time", "held up", 4),
    ],
)
def test_a_timeout_names_its_limit_and_its_line(graded, name, limit, where, line):
    results, _ = graded
    said = f"did not finish within the limit of 0.2 s of {limit} for one case"
    assert [(row["verdict"], row["detail"]) for row in results.cases(name)] == [("timeout", said)]
    page = html.unescape(results.page(name))
    assert f"{said}; on a rerun it was {where} at {name}.py line {line}" in page


def test_when_the_allowance_runs_out_no_case_that_works_alone_is_blamed(tmp_path):
    cases = "points: 10\ncases:\n" + "".join(f"  - call: f({n})\n" for n in range(12))
    limits = "limits: {case_cpu_seconds: 0.3, submission_cpu_seconds: 0.5}\n"
    slow = (
        "import time\ndef f(x):\n    end = time.process_time() + 0.15\n"
        "    while time.process_time() < end: pass\n    return x\n"
    )
    hangs = "def f(x):\n    while x > 2: pass\n    return x\n"
    results, grades = explained(made(tmp_path, cases, settings=limits), {"a": slow, "b": hangs})
    assert grades["a"].examples == ()
    assert results.cases("a")[-1]["verdict"] == "timeout"
    assert results.cases("a")[-1]["detail"].startswith("not reached or not finished when")
    assert "(0.5 s of CPU time, or 20 s of waiting) ran out" in results.page("a")
    (example,) = grades["b"].examples
    assert example.case.calls[0].arguments == (3,)
    assert "0.3 s of CPU time for one case" in detail(example.judgement)


def test_a_program_that_hangs_shows_its_dialogue_so_far(tmp_path):
    config = f"reference: solution.py\nfixtures: fixtures\n{LIMITS}"
    cases = 'points: 10\ncases:\n  - stdin: "3\\n"\n'
    solution = "print(input('Number: '))\n"
    write(tmp_path, {"config.yaml": config, "solution.py": solution, "fixtures/g.yaml": cases})
    code = "n = int(input('Count: '))\nprint('from', n + 74)\nwhile n:\n    n += 1\n"
    page = grade(tmp_path, {"a.py": code}).page("a")
    assert "from 77" in page and "busy in the loop at a.py line 3" in page
