"""`grader init` takes every doctest, or says why not."""

import difflib
import shlex
import shutil

import pytest
import yaml

from tests.support import ROOT, cli, grade, write

HOMEWORK = '''\
"""Homework.

>>> from hw import total as t
>>> t([1])
1
>>> 1 + 1
2
"""
from operator import add, mul
from linked import Link
from secret import ONE
import os, random
HW_SOURCE_FILE = __file__
square = lambda x: x * x * ONE
seen = []
def accumulate(f, start, n, term):
    """
    >>> accumulate(add, 0, 3, square)
    14
    >>> inc = lambda x: x + 1
    >>> accumulate(mul, 1, 2, inc)  # 2 * 3
    6
    >>> accumulate(add, 1, 2, inc)
    6
    >>> from construct_check import check
    >>> # ban loops
    >>> check(HW_SOURCE_FILE, 'accumulate',
    ...       ['While', 'For'])
    True
    """
    return start if not n else f(term(n), accumulate(f, start, n-1, term))
def total(xs, *, start=0):
    """
    >>> total([1, 2], start=1)
    4
    >>> total([1]) # doctest: +SKIP
    >>> total([1, 2])
    4
    >>> total([1/3]) # doctest: +ELLIPSIS
    0.333...
    >>> total([2])
    2
    >>> _ + 1
    3
    >>> for n in (1, 2):
    ...     total([n])
    1
    2
    >>>total([])
    0
    >>> total(3)
    Traceback (most recent call last):
      ...
    TypeError: 'int' object is not iterable
    """
    return sum(xs, start)
def pop(xs):
    """
    >>> xs = [1, 2]
    >>> pop(xs)
    2
    >>> xs
    [1]
    >>> xs = [5]
    >>> pop(xs), xs
    (5, [])
    """
    return xs.pop()
def gen(n):
    """
    >>> g = gen(1)
    >>> g # doctest: +ELLIPSIS
    <generator object gen at 0x...>
    >>> type(g)
    <class 'generator'>
    >>> next(g)
    0
    >>> next(g)
    Traceback (most recent call last):
    StopIteration
    """
    yield from range(n)
def link(n):
    """
    >>> link(1)
    Link(1)
    >>> link(2).first == Link(2).first
    True
    """
    return Link(n)
def score(x):
    """
    >>> score('a: #')
    1
    >>> score('b')
    2
    """
    seen.append(x); return len(seen)
def show(n):
    """
    >>> show(2)  # doctest: +NORMALIZE_WHITESPACE
    a b a b
    >>> show(0)
    """
    for _ in range(n): print('a   b')
def ask():
    """
    >>> ask()
    'x'
    """
    return input()
def words(n):
    """
    >>> words('w')
    ['a', 'b']
    >>> words('nope')
    []
    """
    return open(os.path.join(os.path.dirname(__file__), 'data', n + '.txt')).read().split()
def order(xs):
    """
    >>> order([2, 1])
    """
    xs.sort()
def idle():
    """
    >>> idle()
    """
def roll():
    """
    >>> random.seed(1)
    >>> roll()
    2
    >>> roll()
    5
    """
    return random.randint(1, 6)
class Tree:
    """
    >>> Tree.k = 2
    >>> Tree().k
    2
    """
    def f(self):
        """
        >>> type(Tree())
        <class '__main__.Tree'>
        >>> Tree().f() == {1, 2}
        True
        """
        return {2, 1}
def tree():
    """
    >>> tree()
    {"b", "a"}
    """
    return {'a','b'}
'''
BESIDE = {
    "data/w.txt": "a b",
    "unused.txt": "",
    "secret.py": "ONE = 1",
    "linked.py": (
        "class Link:\n    def __init__(self, first): self.first = first\n"
        "    def __repr__(self): return f'Link({self.first})'\n"
    ),
}


def init(folder, source, *options, beside=None):
    write(folder, {"hw.py": source, **(beside or {})})
    return cli(folder, "init", "new", "--reference", "hw.py", *options)


def read(folder, name):
    return yaml.safe_load((folder / "new" / name).read_text("utf-8"))


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    ran = init(folder, HOMEWORK, beside=BESIDE)
    assert ran.code == 0, ran.err
    return folder, ran.out


def test_each_doctest_that_is_left_out_has_its_line_and_reason(homework):
    reasons = {
        ">>> 1 + 1": "uses nothing that the reference defines",
        "import check": "`forbid:`",
        ">>> check(": "`forbid:`",
        "+SKIP": "marked +SKIP",
        ">>> total([1, 2])": "shows `4`, but the reference gives `3`",
        ">>>total": "lacks blank",
        ">>> g #": "address",
        ">>> ask()": "`stdin:`",
        "words('nope')": "`nope.txt`, which is not in the reference's folder",
        ">>> idle()": "an empty function would pass",
    }
    said = [line for line in homework[1].splitlines() if " left out " in line]
    assert len(said) == len(reasons) and "raises:" not in homework[1]
    for warning, (source, reason) in zip(said, reasons.items(), strict=True):
        line = HOMEWORK[: HOMEWORK.index(source)].count("\n") + 1
        assert warning.startswith(f"Warning: hw.py:{line}: ") and reason in warning


def test_independent_doctests_are_separate_cases_and_shared_ones_a_script(homework):
    folder, _ = homework
    assert read(folder, "fixtures/pop.yaml")["cases"] == [
        {"script": "xs = [1, 2]\npop(xs)\nxs\n"},
        {"script": "xs = [5]\n(pop(xs), xs)\n"},
    ]
    assert len(read(folder, "fixtures/accumulate.yaml")["cases"]) == 3
    total = read(folder, "fixtures/total.yaml")
    assert {"call": "total([1, 2], start=1)", "expected": 4} in total["cases"]
    assert total["checks"] == ["value", "output", "message"]
    assert read(folder, "fixtures/order.yaml")["checks"] == ["arguments"]
    assert " 0 faults" in cli(folder / "new", "fixtures", "check").out


def test_students_get_what_the_doctests_need_and_no_more(homework):
    folder, said = homework
    assert read(folder, "config.yaml")["files"] == ["data/w.txt", "linked.py"]
    assert "`files:`: data/w.txt, linked.py" in said and "reference gets secret.py" in said


def test_whatever_a_doctest_shows_is_graded(homework):
    right = HOMEWORK.replace("from secret import ONE", "ONE = 1")
    changes = {
        "pop": ("xs.pop()", "xs[-1]"),
        "show": ("'a   b'", "'a c'"),
        "gen": ("from range(n)", "from range(n + 1)"),
        "link": ("return Link(n)", "return Link(2)"),
        "score_cases": ("return len(seen)", "return 1"),
        "order": ("xs.sort()", "sorted(xs)"),
        "total": ("start=0)", "begin=0, start=1)"),
        "words": (".split()", ""),
    }
    files = {f"{group}.py": right.replace(*change) for group, change in changes.items()}
    files["right.py"] = right.replace("'a   b'", "'a b'")
    graded = grade(homework[0] / "new", files)
    assert graded["right"]["percent"] == "100"
    for student in changes:
        failed = {row["group"] for row in graded.cases(student) if row["verdict"] != "passed"}
        assert failed == {student}


def test_named_functions_only(tmp_path):
    ran = init(tmp_path, HOMEWORK, "--function", "pop", "--function", "Tree", beside=BESIDE)
    groups = {path.stem for path in (tmp_path / "new/fixtures").iterdir()}
    assert groups == {"pop", "Tree"} and "leaves out the doctests of accumulate" in ran.out
    assert "function" not in read(tmp_path, "config.yaml")


def test_one_class_is_the_configs_function(tmp_path):
    init(tmp_path, HOMEWORK, "--function", "Tree", beside=BESIDE)
    assert read(tmp_path, "config.yaml")["function"] == "Tree"
    assert len(read(tmp_path, "fixtures/examples.yaml")["cases"]) == 3


def test_a_message_that_is_left_open_is_not_compared(tmp_path):
    source = '''
def f(x):
    """
    >>> f(1)  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    ValueError: anything
    >>> f(2)
    Traceback (most recent call last):
    ValueError: 2
    """
    raise ValueError(x)
'''
    assert "hw.py:7: took f(2): its message is not compared" in init(tmp_path, source).out
    assert read(tmp_path, "fixtures/f.yaml")["checks"] == ["value"]


def test_a_program_gets_a_config_and_a_next_step(tmp_path):
    ran = init(tmp_path, "print(int(input()) + int(input()))")
    (example,) = (line for line in ran.out.splitlines() if "--stdin" in line)
    assert cli(tmp_path / "new", *shlex.split(example)[1:]).code == 0
    assert " 0 faults" in cli(tmp_path / "new", "fixtures", "check").out


def test_a_solution_that_cannot_load_leaves_nothing(tmp_path):
    ran = init(tmp_path, HOMEWORK)
    assert ran.code == 2 and "hw.py:10: No module named 'linked'" in ran.err
    assert not (tmp_path / "new").exists()


def test_a_module_of_the_standard_library(tmp_path):
    shutil.copy(difflib.__file__, tmp_path)
    ran = cli(tmp_path, "init", "new", "--reference", "difflib.py")
    assert "SequenceMatcher: " in ran.out and "left out" not in ran.out
    assert " 0 faults" in cli(tmp_path / "new", "fixtures", "check").out


def test_the_bank_example(tmp_path):
    ran = cli(tmp_path, "init", "week6", "--reference", ROOT / "examples/bank/bank.py")
    assert "".join(ran.out.splitlines(True)[:-1]) in (ROOT / "docs/exercises.md").read_text("utf-8")
    graded = grade(tmp_path / "week6", path=ROOT / "examples/bank/class")
    assert graded.scores() == {"ada": "30", "bo": "26.67", "chidi": "20", "dara": "23.33"}


def test_the_program_example(tmp_path):
    graded = grade(shutil.copytree(ROOT / "examples/change", tmp_path / "change"))
    assert {student: list(graded.failures(student)) for student in graded.rows} == {
        "ada": [],
        "bo": ["odd-coin"],
        "chidi": ["too-much"],
    }


def test_a_test_file_named_after_a_library_module_is_not_taken_to_grade_it(tmp_path):
    submitted = (
        "from gradescope_utils.autograder_utils.files import check_submitted_files\n"
        "def test_there():\n    assert not check_submitted_files(['hw.py'])\n"
    )
    tests = {
        "test_files.py": submitted,
        "test_f.py": "import hw\ndef test_f():\n    assert hw.f()\n",
    }
    write(write(tmp_path, {"hw.py": "def f():\n    return 1\n"}) / "tests", tests)
    ran = cli(tmp_path, "init", "ex", "--reference", "hw.py", "--tests", "tests")
    assert ran.code == 0 and "as hw.py" in ran.out, ran.err
