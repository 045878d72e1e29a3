"""The files that a student hands in beside their code."""

import json

import pytest

from grader.intake import data_files, download
from grader.intake.submission import read_one
from tests.pack.students.test_kit import check, pack, passed
from tests.support import cli, grade, made, write, zipped

CASES = "cases:\n  - call: f(1)\n  - call: f(2)\n"
TRIPLE = "def f(n):\n    return 3 * n\n"
READS = "def f(n):\n    return int(open('factor.txt').read()) * n\n"


def test_each_students_code_reads_their_own_data(tmp_path):
    made(write(tmp_path, {"given.txt": "3"}), CASES, TRIPLE, "files: given.txt\n")
    cell = {"cell_type": "code", "source": READS}
    large = b"0" * (data_files.MOST_DATA_BYTES + 1)
    students = {
        "ada/work.py": READS,
        "ada/factor.txt": "3",
        "bo/work.py": READS,
        "bo/factor.txt": "4",
        "cy/work.py": READS,
        "zipped/hw.zip": zipped({"hw/work.py": READS, "hw/factor.txt": "3"}),
        "notebook/work.ipynb": json.dumps({"cells": [cell]}),
        "notebook/factor.txt": "3",
        "large/work.py": READS,
        "large/factor.txt": "3",
        "large/film.mp4": large,
        "copy/work.py": READS.replace("factor", "given"),
        "copy/given.txt": large,
        "word/report.docx": "x",
        "codes/work.py": READS.replace("factor", "zip"),
        "codes/zip.txt": "3",
    }
    graded = grade(tmp_path, students)
    assert {name for name, score in graded.scores().items() if score != "10"} == {
        "bo",
        "cy",
        "word",
    }
    assert "not Python, so not graded: factor.txt" in graded["ada"]["notes"]
    assert "not Python" not in graded.page("ada")
    assert "may come to 10 MB in 200 files: film.mp4" in graded.page("large")
    assert graded.own_notes("copy") == ""
    assert "no Python file, only report.docx" in graded["word"]["notes"]
    assert cli(tmp_path, "check", "class/ada").code == 0
    # The cache is kept, and only the data changes.
    assert grade(tmp_path, {"bo/factor.txt": "3"})["bo"]["score"] == "10"


def test_a_fix_is_sought_with_each_students_own_data(tmp_path):
    slip = READS.replace("* n", "+ n")
    students = {"ada/w.py": slip, "ada/factor.txt": "3", "bo/w.py": slip, "bo/factor.txt": "x"}
    graded = grade(made(tmp_path, CASES, TRIPLE), students, fixes=True)
    assert ".read()) * n" in (graded.folder / "fixes/ada.patch").read_text()
    assert "+    return 3 * n" in (graded.folder / "fixes/bo.patch").read_text()


def test_the_smallest_are_kept_and_copies_of_the_teachers_do_not_count(tmp_path):
    own = {f"{size}.txt": "x" * size for size in range(1, data_files.MOST_DATA_FILES + 2)}
    write(tmp_path, own | {"w.py": TRIPLE, "old/rain.csv": "1"})
    submission = read_one(tmp_path, ["data/rain.csv"])
    assert submission.data.keys() == own.keys() - {"201.txt"} | {"old/rain.csv"}
    assert [each.details for each in submission.notes] == [("10", "200", "201.txt")]


def test_a_class_shares_its_room_and_equal_files(tmp_path, monkeypatch):
    monkeypatch.setattr(data_files, "MOST_CLASS_DATA_BYTES", 200)
    files = {"w.py": TRIPLE, "a.txt": "a" * 50, "b.txt": "b" * 60}
    for student in ("ada", "bo"):
        write(tmp_path / student, files)
    ada, bo = download.read(tmp_path, "w.py").submissions
    assert list(ada.data) == ["a.txt"] and ada.data["a.txt"] is bo.data["a.txt"]


@pytest.mark.parametrize(
    ("uploaded", "names"),
    [
        (["rain.csv"], ["rain.csv"]),
        (["rain-1.csv"], ["rain-1.csv", "rain.csv"]),
        (["week-1.csv", "week-2.csv"], ["week-1.csv", "week-2.csv"]),
    ],
)
def test_canvas_may_or_may_not_have_added_the_suffix(tmp_path, uploaded, names):
    files = {f"adal_101_90{n}_{name}": "1" for n, name in enumerate([*uploaded, "w-1.py"])}
    write(tmp_path, files | {"bob_102_800_w.py": TRIPLE})
    ada, _ = download.read(tmp_path, "w.py").submissions
    assert (list(ada.files), list(ada.data)) == (["w.py"], names)


def test_the_kit_sees_packages_and_data_even_in_a_crowded_folder(tmp_path):
    pack(made(tmp_path, CASES, TRIPLE))
    work = {
        "work.py": "from lib.maths import times\ndef f(n):\n    return times(n)\n",
        "lib/__init__.py": "",
        "lib/maths.py": READS.replace("def f", "def times"),
        "factor.txt": "3",
    }
    crowd = {f"old{n}.py": TRIPLE for n in range(300)} | {"broken.zip": "x", "a.ipynb": "x"}
    for folder, files in (("kit", work), ("Downloads", work | crowd)):
        done = check(tmp_path / "kit", write(tmp_path / folder, files) / "work.py")
        assert (done.returncode, passed(done)) == (0, {"g": 2}), done.stdout
        assert "Note" not in done.stdout
