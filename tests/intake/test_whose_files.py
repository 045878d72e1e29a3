"""Downloads in which different students' files could be merged, dropped or misnamed."""

import io
import os
import shutil
import struct
import zipfile
import zlib

import pytest

from grader.intake import download
from grader.intake.kinds import Intake
from grader.intake.person import Person
from tests.support import CONSTANT, RIGHT, cli, grade, table, write, zipped


def read(path, *logins):
    roster = [Person(login, ids={"login": login}) for login in logins]
    found = download.read(path, "boggle.py", roster=roster)
    return {each.handin.person.student: each.handin for each in found.submissions}


def doubts(handins):
    return {student: [each.kind for each in handin.doubts] for student, handin in handins.items()}


def repositories(*logins):
    return {f"lab3-{login}/{name}": RIGHT for login in logins for name in (".git/HEAD", "a.py")}


@pytest.mark.parametrize("options", [[], ["--roster", "roster.csv"]])
def test_a_second_repository_holds_both_back_until_one_is_chosen(exercise, options):
    write(exercise, {"roster.csv": "login,name\nwv,Wen Vo\nsam-1,Sam Oak\nsam-2,Sam Elm"})
    files = repositories("wv", "wv-1", "sam-1", "sam-2") | {"lab3-wv/a.py": CONSTANT}
    assert "lab3-wv, lab3-wv-1 may be one" in grade(exercise, files, *options).ran.out
    cli(exercise, "export", "results", "--output", "out.csv", "--zero-missing")
    assert [row["score"] for row in table(exercise / "out.csv")] == ["100", "100", "", ""]
    shutil.rmtree(exercise / "class/lab3-wv")
    (exercise / "class/lab3-wv-1").rename(exercise / "class/lab3-wv")
    assert list(grade(exercise, {}, *options).scores().values()) == ["100"] * 3


@pytest.mark.parametrize(
    ("files", "logins", "held"),
    [
        (repositories("sam", "sam-1"), ["sam", "sam-1"], []),
        (repositories("bo", "wv-1", "wv-2"), ["bo", "wv"], ["lab3-wv-1", "lab3-wv-2"]),
        ({"lab3-wv/a.py": "", "lab3-wv-1/a.py": ""}, [], ["lab3-wv", "lab3-wv-1"]),
        ({"ada.py": "", "ada (1).py": "", "bo.py": ""}, [], ["ada", "ada (1)"]),
    ],
)
def test_which_copies_are_held_back(tmp_path, files, logins, held):
    assert [s for s, handin in read(write(tmp_path, files), *logins).items() if handin.held] == held


@pytest.mark.parametrize(
    "names",
    [
        ["hw_1_20231001_topk.py", "hw_1_20231002_topk.py", "hw_1_20231003_topk (1).py"],
        ["hw_1_20231001_ada.py", "hw_1_20231002_bo.py"],
        ["cs_101_7001_a.py", "cs_101_7002_a.py", "cs_102_7003_a.py", "cs_102_7004_a.py"],
        ["Ada_7_assignsubmission_file_a.py", "Bo_7_assignsubmission_file_a.py"],
        ["Ada_7_assignsubmission_file_a.py", "bo.py", "cy.py"],
        ["ada_2026_03_hw.py", "bo.py"],
        [f"{n} - Mar 2, 2026 120 AM - a.py" for n in ("1-7 - Ada", "1-8 - Bo", "2-9 - Cy")],
    ],
)
def test_each_of_these_files_is_a_student(tmp_path, names):
    assert len(read(write(tmp_path, dict.fromkeys(names, RIGHT)))) == len(names)


@pytest.mark.parametrize(
    "names",
    [
        ["cs_101_7001_ada.py", "cs_101_7002_bo.py"],
        ["boggle.py", "ada.py", "bo.py"],
        [f"1-{n} - Li Na - Mar 2, 2026 12{n} AM - a.py" for n in (7, 8)],
    ],
)
def test_files_that_may_be_several_students_are_a_doubt(tmp_path, names):
    write(tmp_path, {"class.zip": zipped(dict.fromkeys(names, RIGHT))})
    (kinds,) = doubts(read(tmp_path / "class.zip")).values()
    assert kinds in ([Intake.TAKEN_AS_ONE], [Intake.MIXED_ATTEMPTS])


def test_stray_code_is_a_doubt_and_is_graded_if_on_the_roster(tmp_path):
    write(tmp_path, dict.fromkeys(["ada_101_901_a.py", "bo_102_902_a.py", "cy.py"], RIGHT))
    assert [each.details for each in download.read(tmp_path, "").doubts] == [("Canvas", "cy.py")]
    assert doubts(read(tmp_path, "cy")) == {"101": [], "102": [], "cy": [Intake.OUTSIDE_LAYOUT]}


def windows_zip(name, extra=b""):
    """zipfile writes only UTF-8, so the name is put in afterwards."""
    info, buffer = zipfile.ZipInfo("X" * len(name)), io.BytesIO()
    info.extra = extra
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(info, RIGHT)
    return buffer.getvalue().replace(b"X" * len(name), name)


NAMES = {
    "cp850": ["Søren Møller", "João Gonçalves", "Øyvind Ås", "Álvaro Núñez", "Hélène Côté"],
    "cp437": ["Jürgen Weiß"],
    "cp852": ["Łukasz Wałęsa", "Jiří Dvořák", "Michał Nowak", "Győző Szűcs"],
    "cp866": ["Иван Петров", "Ольга Ким"],
    "cp1252": ["Søren Møller", "José García", "Aino Mäkelä", "Jürgen Weiß"],
    "cp932": ["山田太郎", "佐藤 さくら", "能登ソラ"],
}


@pytest.mark.parametrize(("page", "name"), [(p, name) for p in NAMES for name in NAMES[p]])
def test_a_code_page_is_guessed_with_a_doubt(tmp_path, page, name):
    written = f"{name}.py".encode(page)
    write(tmp_path, {"class.zip": windows_zip(written), f"class/{os.fsdecode(written)}": RIGHT})
    for path in ("class.zip", "class"):
        assert doubts(read(tmp_path / path)) == {name: [Intake.CODE_PAGE_GUESSED]}


@pytest.mark.parametrize(("checked", "student"), [(b"__.py", "李娜"), (b"renamed.py", "__")])
def test_the_unicode_path_field_counts_unless_it_is_stale(tmp_path, checked, student):
    field = struct.pack("<BI", 1, zlib.crc32(checked)) + "李娜.py".encode()
    data = windows_zip(b"__.py", struct.pack("<HH", 0x7075, len(field)) + field)
    assert doubts(read(write(tmp_path, {"a.zip": data}) / "a.zip")) == {student: []}


def test_a_name_from_a_windows_zip_matches_the_roster(exercise):
    data = windows_zip("Søren Møller.py".encode("cp850"))
    write(exercise, {"a.zip": data, "roster.csv": "login,name\nsm,Søren Møller"})
    graded = grade(exercise, {}, "--roster", "roster.csv", path="a.zip")
    assert graded.scores() == {"Søren Møller": "100"} and "code page 850" in graded.ran.out


def test_the_roster_says_whether_a_numbered_repository_is_someone_else(exercise):
    write(exercise, {"roster.csv": "login,name\nsam,Sam Oak\nsam-1,Sam Elm\nwv,Wen Vo"})
    grade(exercise, repositories("sam", "sam-1", "wv-1"), "--roster", "roster.csv")
    cli(exercise, "export", "results", "--output", "out.csv", "--zero-missing")
    assert [row["score"] for row in table(exercise / "out.csv")] == ["100", "100", ""]
