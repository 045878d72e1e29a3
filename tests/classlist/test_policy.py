"""Lateness and overrides."""

import contextlib
import os

import pytest

from grader.classlist.overrides import read_overrides
from grader.common.errors import InputError
from grader.exercise import config as configs
from tests.support import DIAGONALS, RIGHT, boggle, cli, grade, write

LATE = """late:
  due: 2026-03-07 23:59 America/New_York
  grace_minutes: 10
  percent_per_day: 10
  cap_percent: 30
"""
OVERRIDES = """
set: {score: 77.5, reason: Marked on paper}
bonus: {adjust: +5, reason: Found a typo}
floor: {adjust: -500, reason: Copied}
excused: {excused: true, reason: Ill}
two: {file: b.py, reason: Said so by email}
pdf: {score: 60, reason: Read the PDF}
00417: {excused: yes, reason: Left the course}
nobody: {score: 1, reason: Typo}
"""


def attempts(**times):
    return {f"HW_{login}_attempt_2026-03-{time}_a.py": RIGHT for login, time in times.items()}


def test_days_grace_cap_and_extensions(tmp_path):
    overrides = (
        "until: {extension: 2026-03-10 12:00, reason: Ill}\nspan: {extension: 1 day, reason: Ill}"
    )
    write(boggle(tmp_path, settings=LATE), {"overrides.yaml": overrides})
    # The clocks go forward on 8 March, so the first day late lasts 23 hours.
    files = attempts(
        grace="08-00-09-59", one="08-00-10-00", clocks="09-00-30-00", two="09-01-00-00"
    )
    files |= attempts(capped="28-00-00-00", until="10-11-00-00", span="09-12-00-00")
    graded = grade(tmp_path, files)
    assert graded.scores() == {
        "grace": "100",
        "one": "90",
        "clocks": "80",
        "two": "80",
        "capped": "70",
        "until": "100",
        "span": "90",
    }
    assert (graded["two"]["raw_score"], graded.own_notes("two")) == ("100", "2 days late (-20)")
    assert graded["two"]["submitted_at"] == "2026-03-09T01:00:00-04:00"
    assert "2 days late" in graded.page("two") and "groups together" in graded.page("two")


def test_a_files_own_time_is_never_lateness(tmp_path):
    write(boggle(tmp_path, settings=LATE), {"class/ada.py": RIGHT})
    os.utime(tmp_path / "class/ada.py", (2e9, 2e9))
    graded = grade(tmp_path)
    assert (graded["ada"]["score"], graded["ada"]["submitted_at"]) == ("100", "")
    assert "the late rule changed nothing" in graded.ran.out


def test_overrides_apply_and_survive_a_regrade(exercise):
    files = dict.fromkeys(["set.py", "bonus.py", "floor.py", "excused.py"], DIAGONALS)
    files |= {"two/a.py": DIAGONALS, "two/b.py": RIGHT, "pdf.pdf": ""}
    write(exercise, {"roster.csv": "id\n00417"})
    grade(exercise, files, "--roster", "roster.csv")
    write(exercise, {"overrides.yaml": OVERRIDES})
    graded = grade(exercise, {}, "--roster", "roster.csv")
    assert {
        s: (row["status"], row["raw_score"], row["score"]) for s, row in graded.rows.items()
    } == {
        "set": ("graded", "50", "77.5"),
        "bonus": ("graded", "50", "55"),
        "floor": ("graded", "50", "0"),
        "excused": ("excused", "50", ""),
        "two": ("graded", "100", "100"),
        "pdf": ("graded", "", "60"),
        "00417": ("excused", "", ""),
    }
    assert "adjusted: Found a typo (+5)" in graded["bonus"]["notes"]
    assert "  set: 50 -> 77.5\n  two: ambiguous -> 100\n" in graded.ran.out
    assert "overrides.yaml:9: nobody is not one student" in graded.ran.out
    again = grade(exercise, {}, "--roster", "roster.csv", "--fresh")
    assert again.rows == graded.rows and "0 scores changed" in again.ran.out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ada: {score: 1}", "has no reason"),
        ("ada: {reason: x}", "nothing is overridden"),
        ("ada: {score: 1, excused: true, reason: x}", "contradict"),
        ("ada: {extension: soon, reason: x}", "such as 2 days"),
    ],
)
def test_a_bad_override_is_pointed_at(exercise, text, words):
    write(exercise, {"overrides.yaml": text})
    with contextlib.chdir(exercise), pytest.raises(InputError) as raised:
        read_overrides(configs.load(None), ("find",))
    assert str(raised.value).startswith("overrides.yaml:1: ") and words in str(raised.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [("ada: {score: 1}", "has no reason"), ("ada: {file: b.py, reason: x}", "Choose from: ada.py")],
)
def test_a_bad_override_stops_the_command(exercise, text, words):
    ran = cli(write(exercise, {"class/ada.py": RIGHT, "overrides.yaml": text}), "grade", "class")
    assert ran.code == 2 and ran.err.startswith("overrides.yaml:1: ") and words in ran.err


def test_two_keys_for_one_student_and_a_score_above_the_maximum(exercise):
    write(exercise, {"roster.csv": "id,login,email\n1,ada,a@example.edu", "class/1.py": RIGHT})
    write(exercise, {"overrides.yaml": "ada: {score: 900, reason: x}"})
    assert "above the maximum: 1" in grade(exercise, {}, "--roster", "roster.csv").ran.out
    write(
        exercise,
        {"overrides.yaml": "ada: {score: 1, reason: x}\na@example.edu: {score: 2, reason: x}"},
    )
    assert "two overrides" in cli(exercise, "grade", "class", "--roster", "roster.csv").err
