"""Weak or wrong cases are pointed out by `grade` itself, in the summary and in the report."""

import html
import re

import pytest

from grader.runner.sandboxes import interpreters
from tests.support import ECHO, RIGHT, boggle, doing, grade, made, write


def calls(*arguments, settings=""):
    return settings + "cases:\n" + "".join(f'  - call: "f({each})"\n' for each in arguments)


def function(*body):
    return "def f(x):\n" + "".join(f"    {line}\n" for line in body)


def warnings(graded):
    found = [line[9:] for line in graded.ran.out.splitlines() if line.startswith("Warning: ")]
    report = html.unescape((graded.folder / "report.html").read_text("utf-8"))
    report = re.sub("</?code>", "`", report)
    assert all(each.partition(": ")[2] in report for each in found)
    return found


TINY = function("return x * 5e-19")
SORTED_DICT = function("return dict(sorted(x.items()))")
DICTS = ("{'b': 1, 'a': 2}", "{3: 1, 1: 1.5}")


@pytest.mark.parametrize(
    "reference, group, words",
    [
        (TINY, calls(1, 2, settings="compare: {tolerance: 1e-9}\n"), "`relative_tolerance`"),
        (SORTED_DICT, calls(*DICTS), "dict_order: true"),
        (function("import time", "return x + time.time_ns()"), calls(1, 2), "when it ran again"),
        (function("return x * 0"), calls(1, 2), "constant answer"),
        (function("raise ValueError"), calls(1, 2), "(raises ValueError)"),
        (function("return abs(x)"), calls(1, 2), "argument unchanged"),
        (function("return x.pop()"), calls([1], [1, 2]), "`checks: [value, arguments]`"),
        (function("print(x)", "return -x"), calls(1, 2), "`checks: [value, output]`"),
    ],
)
def test_a_weak_group_is_one_warning(tmp_path, reference, group, words):
    made(tmp_path, group, reference)
    (warning,) = warnings(grade(tmp_path, {"ada.py": ECHO}))
    assert warning.startswith("fixtures/g.yaml:") and words in warning


@pytest.mark.parametrize(
    "reference, arguments, compare, right, wrong",
    [
        (TINY, (1, 2), "relative_tolerance: 1e-9", "x * 5.000000000001e-19", "0"),
        (SORTED_DICT, DICTS, "dict_order: true", "{k: x[k] for k in sorted(x)}", "x"),
        (
            SORTED_DICT,
            DICTS,
            "dict_order: true, tolerance: 1e-9",
            "{k: x[k] + 1e-12 for k in sorted(x)}",
            "x",
        ),
    ],
)
def test_the_remedy_works(tmp_path, reference, arguments, compare, right, wrong):
    made(tmp_path, calls(*arguments), reference, f"compare: {{{compare}}}\n")
    files = {"right.py": function(f"return {right}"), "wrong.py": function(f"return {wrong}")}
    graded = grade(tmp_path, files)
    assert graded.scores() == {"right": "10", "wrong": "0"} and not warnings(graded)


def test_a_starter_that_passes_a_group(tmp_path):
    groups = {"small": calls(1, 2), "large": calls(20, 30)}
    made(tmp_path, groups, function("return min(2 * x, 50)"), "starter: starter.py\n")
    write(tmp_path, {"starter.py": function("return 2 * x")})
    (warning,) = warnings(grade(tmp_path, {"ada.py": ECHO}))
    assert "the starter passes the whole group `small`" in warning


@pytest.mark.parametrize("agreeing, warned", [(1, True), (4, False)])
def test_a_case_that_nearly_everyone_fails(tmp_path, agreeing, warned):
    reference = function("return 2 * x or None")
    made(tmp_path, calls(0, 1, 2, 3), reference)
    files = {f"s{n}.py": function("return 2 * x") for n in range(5)}
    files |= {f"t{n}.py": reference for n in range(agreeing)} | {"lost.py": function("return 7")}
    found = warnings(grade(tmp_path, files))
    assert len(found) == warned
    assert not warned or "5 of the 6 students who pass the rest fail the case case-1" in found[0]


def test_what_was_refused_in_a_hidden_case_is_told_only_to_the_teacher(tmp_path):
    case = "  - {{board: NCANE/OUIOP/ZQZON/FADPL/EDEAZ, word: {}}}\n".format
    shown = "cases:\n" + case("NOON") + case("QUINE")
    boggle(tmp_path, {"shown": shown, "secret": "hidden: true\ncases:\n" + case("NOPE")})
    reading = f"try:\n    open({str(tmp_path / 'config.yaml')!r})\nexcept OSError:\n    pass"
    graded = grade(tmp_path, {"ada.py": doing(reading, "word == 'NOPE'"), "bo.py": RIGHT})
    assert "in a hidden case: tried to read" in graded["ada"]["notes"]
    assert "tried to read" not in graded.page("ada")


def test_a_failure_that_an_earlier_case_may_have_caused(tmp_path):
    limits = "limits: {submission_cpu_seconds: 1, case_cpu_seconds: 1}\n"
    made(tmp_path, calls(*range(1, 61)), function("return -x"), limits)
    slow = "import time\nend = time.process_time() + 0.1\nwhile time.process_time() < end: pass\n"
    counting = slow + "ones = (n for n in range(1, 99))\n" + function("return -x * next(ones)")
    (warning,) = warnings(grade(tmp_path, {"ada.py": counting}))
    assert "because of an earlier one" in warning


def test_a_faulty_picture_and_a_match_by_name_are_on_the_one_list(tmp_path):
    made(tmp_path, calls(1, 2), function("return -x"))
    hooks = "def draw_html(*arguments, said, mistakes):\n    return 1 / 0\n"
    write(tmp_path, {"solution_hooks.py": hooks, "roster.csv": "id,name\n7,Ada Quill\n"})
    hook, name = warnings(grade(tmp_path, {"Ada Quill.py": ECHO}, "--roster", "roster.csv"))
    assert "ZeroDivisionError" in hook and "Ada Quill" in name


@pytest.mark.parametrize("checks, warned", [("", 1), ("checks: [truth]\n", 0)])
def test_full_marks_for_none_in_place_of_false(tmp_path, checks, warned):
    made(tmp_path, calls(1, -1, settings=checks), function("return x > 0"))
    graded = grade(tmp_path, {"ada.py": function("return x > 0 or None")})
    assert graded.scores() == {"ada": "10"}
    assert sum("answers None" in each for each in warnings(graded)) == warned


def test_a_timeout_by_the_wall_clock(tmp_path, monkeypatch):
    monkeypatch.setattr(interpreters, "_HAS_PROC", False)
    made(tmp_path, calls(1, 2), function("return -x"), "limits: {case_cpu_seconds: 0.5}\n")
    files = {"ada.py": function("while x == 1: pass", "return -x"), "bo.py": ECHO}
    (warning,) = warnings(grade(tmp_path, files, "--unconfined"))
    assert warning.startswith("ada: timed out by the wall clock")


def test_a_helper_that_only_the_reference_has(tmp_path):
    using = "import signs\n" + function("return signs.MINUS * x")
    write(made(tmp_path, calls(1, 2), using), {"signs.py": "MINUS = -1\n"})
    assert any("list it under `files:`" in w for w in warnings(grade(tmp_path, {"ada.py": using})))
    made(tmp_path, calls(1, 2), using, "files: [signs.py]\n")
    graded = grade(tmp_path)
    assert graded.scores() == {"ada": "10"} and not warnings(graded)
