"""A faulty hook costs only its own work, unless the cases come from it."""

import pytest

from grader.common.errors import GraderFault
from grader.explaining import diagnosis, shrinking
from grader.pipeline import grading
from grader.reports.wording import say
from tests.support import ECHO, cli, grade, made, table, write

CLASS = {"ada.py": ECHO, "bo.py": "def f(x):\n    return x[:2]\n"}
SCORES = {"ada": "10", "bo": "2"}
GENERATE = "def generate(rng):\n    return ([rng.randrange(99) for _ in range(5)],)\n"
SHRINK = "def shrink(x):\n    yield (x[1:],)\n"
OPTIONAL = ("diagnose", "draw_html", "shrink", "size", "spell")


def hooked(folder, hooks, group="cases: [x: [1]]\ngenerate: {count: 4}\n"):
    made(folder, group, settings="mistakes: mistakes\n")
    mistake = '"""Too short."""\n' + CLASS["bo.py"]
    return write(folder, {"solution_hooks.py": hooks, "mistakes/short.py": mistake})


def graded_with_faults(folder):
    write(folder / "class", CLASS)
    request = grading.GradeOptions(folder / "class", folder / "config.yaml", folder / "results")
    report, _ = grading.grade(request)
    rows = {row["student"]: row for row in table(folder / "results/scores.csv")}
    assert {student: row["score"] for student, row in rows.items()} == SCORES
    return rows["bo"], report.exercise.hooks.doubts


@pytest.mark.parametrize(
    ("body", "line"),
    [("1 / 0", 2), ("raise SystemExit(3)", 2), ("return None", 1), ("return {1: object()}", 1)],
)
def test_each_faulty_hook_is_one_doubt_and_costs_no_score(tmp_path, body, line):
    hooks = "".join(f"def {name}(*args, **more):\n    {body}\n" for name in OPTIONAL)
    row, doubts = graded_with_faults(hooked(tmp_path, hooks + GENERATE))
    assert [(each.details[0], each.line) for each in doubts] == [
        (name, 2 * index + line) for index, name in enumerate(OPTIONAL)
    ]
    assert f"solution_hooks.py line {line}: the `diagnose` hook failed" in say(doubts[0])
    assert "smallest: f([" in row["notes"] and row["mistake"] == ""


def test_sizes_that_do_not_go_together_and_endless_offers_cost_nothing(tmp_path):
    hooks = "def size(x):\n    return 1 if len(x) == 5 else 'a'\n"
    hooks += "def shrink(x):\n    while True:\n        yield ([],)\n"
    _, doubts = graded_with_faults(hooked(tmp_path, hooks + GENERATE))
    assert [each.details[0] for each in doubts] == ["size"]


def test_a_hook_that_changes_its_arguments_changes_only_a_copy(tmp_path):
    hooks = """
def size(x): return len([x.pop() for _ in list(x)])
def spell(name, x): return str(len([x.pop() for _ in list(x)])) + " items"
def draw_html(x, **more): return str(x.clear())
def diagnose(answers): return {"short": [a.arguments[0].clear() for a in answers] != []}
def shrink(x):
    while x:
        x.pop()
        yield (x,)
"""
    row, doubts = graded_with_faults(hooked(tmp_path, hooks + GENERATE))
    assert "smallest: f(3 items)" in row["notes"] and (row["mistake"], doubts) == ("short", [])


def test_check_goes_on_without_its_picture(tmp_path):
    hooks = GENERATE + "def draw_text(x, **more):\n    raise SystemExit(9)\n"
    ran = cli(write(hooked(tmp_path, hooks), CLASS), "check", "bo.py")
    assert ran.code == 1 and ran.out.startswith("bo: 2 of 10")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("parse", "return object()"),
        ("parse", "raise SystemExit"),
        ("generate", "return 3"),
        ("generate", "return 'ab'"),
        ("generate", "return (print,)"),
        ("orientations", "return [args]"),
        ("orientations", "return {'turned': None}"),
    ],
)
def test_a_faulty_hook_that_makes_cases_stops_the_run(tmp_path, name, body):
    hooks = f"{GENERATE}def orientations(x): return {{}}\ndef {name}(*args): {body}\n"
    hooked(tmp_path, hooks, "orientations: all\ncases: [x: [1]]\ngenerate: {count: 4}\n")
    ran = cli(write(tmp_path, {"class/ada.py": ECHO}), "grade", "class")
    assert (ran.code, ran.err.count("\n")) == (2, 1) and not (tmp_path / "results").exists()
    assert ran.err.startswith(f"solution_hooks.py:4: the `{name}` hook failed")


@pytest.mark.parametrize(
    ("owner", "step", "named"),
    [(shrinking, "shrink", "short"), (diagnosis.Diagnoser, "_failures", "")],
)
def test_a_grader_fault_while_explaining_leaves_the_grade(
    tmp_path, monkeypatch, owner, step, named
):
    def fail(*arguments):
        raise GraderFault("the worker died")

    monkeypatch.setattr(owner, step, fail)
    graded = grade(hooked(tmp_path, GENERATE + SHRINK), CLASS)
    assert (graded.ran.code, graded.scores(), graded["bo"]["mistake"]) == (0, SCORES, named)
    assert "explanation is incomplete" in graded.ran.out
