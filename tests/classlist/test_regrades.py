"""Overrides that answer a regrade request."""

import json
from dataclasses import replace

import pytest

from grader.classlist.kinds import Classlist
from grader.common.notes import note
from grader.intake import download
from tests.support import CONSTANT, DIAGONALS, RIGHT, SEARCH, boggle, cli, grade, write, zipped

LATE = "late: {due: 2026-03-02 23:59 Europe/Berlin, percent_per_day: 10}\n"
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": RIGHT}]})
MISNAMED = RIGHT.replace("def find", "def find_word")
OVERRIDES = r"""
plain: {file: mail/p.py, submitted_at: 2026-03-04 08:00, reason: Email}
book: {file: mail\b.ipynb, reason: Email}
packed: {file: mail/z.zip, submitted_at: 2026-03-02 22:59:30 UTC, reason: Email}
folder: {file: mail/f, reason: Email}
again: {file: ./again.py, reason: Email}
both: {file: both.py, reason: Email}
lost: {file: mail/lost.py, reason: Email}
named: {function: find_word, reason: Misnamed}
mapped: {function: {find: solve}, reason: Misnamed}
wrong: {function: find_word, reason: Misnamed}
typo: {function: {find_word: find}, reason: Misnamed}
told: {comment: Mind the <b>diagonals</b>}
broken: {score: 40, reason: Marked by hand}
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("regrades")
    students = [line.split(":")[0] for line in OVERRIDES.strip().split("\n")]
    beside = {
        "overrides.yaml": OVERRIDES,
        "mail/p.py": RIGHT,
        "mail/b.ipynb": NOTEBOOK,
        "mail/z.zip": zipped({"work/boggle.py": RIGHT}),
        "mail/f/boggle.py": "import helper\ndef find(b, w):\n    return helper.search(b, w)\n",
        "mail/f/helper.py": SEARCH,
        "again.py": RIGHT,
        "both.py": RIGHT,
    }
    write(boggle(folder / "exercise", settings=LATE), beside)
    write(folder, {"roster.csv": "\n".join(["login", *students])})
    files = {
        "again.py": CONSTANT,
        "both.py": DIAGONALS,
        "named.py": MISNAMED,
        "mapped.py": RIGHT + "def solve(board, word):\n    return find(board, word)\n",
        "wrong.py": DIAGONALS.replace("def find", "def find_word"),
        "typo.py": MISNAMED,
        "told.py": DIAGONALS,
        "broken.py": "def find(board, word:\n",
    }
    return grade(folder, files, "--roster", "roster.csv", "--config", "exercise/config.yaml")


def test_work_beside_the_overrides_is_graded(graded):
    wanted = {"plain": "80", "book": "100", "packed": "100", "folder": "100", "again": "100"}
    assert {student: graded[student]["score"] for student in wanted} == wanted
    assert graded["plain"]["submitted_at"] == "2026-03-04T08:00:00+01:00"
    assert "Add `submitted_at`" in graded["book"]["notes"]
    assert "Add `submitted_at`" not in graded["packed"]["notes"]


def test_a_file_in_both_places_or_in_neither_is_a_doubt(graded):
    assert graded["both"]["score"] == "50" and "write ./both.py" in graded["both"]["notes"]
    assert graded["lost"]["score"] == "" and "there is no mail/lost.py" in graded["lost"]["notes"]


def test_a_misnamed_function_is_graded(graded):
    assert [graded[s]["score"] for s in ("named", "mapped", "wrong")] == ["100", "100", "50"]
    assert "was graded in place of" in graded.page("named")
    assert graded["typo"]["status"] == "load_error" and "Check the names" in graded["typo"]["notes"]


def test_a_comment_is_shown_and_changes_no_score(graded):
    assert graded["told"]["score"] == "50"
    assert "Mind the &lt;b&gt;diagonals" in graded.page("told")


def test_a_score_makes_a_load_error_graded(graded):
    assert (graded["broken"]["status"], graded["broken"]["score"]) == ("graded", "40")
    page = graded.page("broken")
    assert "could not be run" in page and "Marked by hand" in page and "Well done" not in page


def test_a_file_or_a_score_settles_a_held_handin_and_no_roster_is_needed(exercise, monkeypatch):
    read = download.read

    def holding(*arguments, **options):
        found = read(*arguments, **options)
        held = note(Classlist.COMMENT, "on hold")
        submissions = [replace(s, handin=replace(s.handin, held=held)) for s in found.submissions]
        return replace(found, submissions=submissions)

    monkeypatch.setattr(download, "read", holding)
    overrides = (
        "ada: {file: ada.py, reason: x}\nbo: {score: 7, reason: x}\nnew: {file: n.py, reason: x}"
    )
    write(exercise, {"overrides.yaml": overrides, "n.py": RIGHT})
    graded = grade(exercise, dict.fromkeys(["ada.py", "bo.py", "cy.py"], RIGHT))
    assert graded.scores() == {"ada": "100", "bo": "7", "cy": "", "new": "100"}
    assert [s for s, row in graded.rows.items() if "on hold" in row["notes"]] == ["cy"]
    assert "a row was added" in graded["new"]["notes"]


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("file: reference/boggle.py", "the reference"),
        ("file: essay.pdf", "holds no Python"),
        ("function: find word", "name of the student's function"),
        ("submitted_at: Tuesday", "needs a date"),
    ],
)
def test_a_bad_request_is_pointed_at(exercise, override, words):
    files = {"overrides.yaml": f"ada: {{{override}, reason: x}}", "essay.pdf": "%PDF"}
    ran = cli(write(exercise, files | {"class/ada.py": RIGHT}), "grade", "class")
    assert ran.code == 2 and ran.err.startswith("overrides.yaml:1: ") and words in ran.err
