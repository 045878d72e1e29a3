"""Several results folders make one gradebook."""

from fractions import Fraction
from pathlib import Path

import pytest

from grader.gradebooks import term
from grader.gradebooks.stored import Results, Stored
from grader.intake.person import Person
from grader.judging.grades import Status
from grader.reports.wording import say
from tests.support import DIAGONALS, RIGHT, ROOT, boggle, cli, grade, snapshot, write

WEEKS = ("w1/results", "w2/results")
BOOK = (
    "Student,ID,SIS Login ID,Section,HW 1 (1),HW 2 (2)\r\nPoints Possible,,,,10,5\r\n"
    '"Quill, Ada",1,007,A,,\r\n"Märsh, Bo",2,bo,A\r\n"Reed, Cy",3,cy,A,,\r\n'
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    first, second = (boggle(folder / f"w{n}", settings=f"title: Week {n}\n") for n in (1, 2))
    write(first, {"overrides.yaml": "bo: {adjust: 8, reason: Style}"})
    grade(first, {"007.py": DIAGONALS, "bo.py": RIGHT, "cy.py": RIGHT, "di.pdf": ""})
    write(second, {"overrides.yaml": "cy: {excused: true, reason: Ill}"})
    grade(second, {"007.py": RIGHT, "cy.py": RIGHT, "di.py": RIGHT})
    return write(folder, {"book.csv": BOOK})


def export(folder, *arguments):
    return cli(folder, "export", *arguments, "--output", "out.csv")


def lines(folder):
    return (folder / "out.csv").read_text("utf-8-sig").splitlines()


def test_missing_work_is_0_excused_work_is_left_out_and_unsettled_work_has_no_total(folder):
    ran = export(folder, *WEEKS)
    assert lines(folder) == [
        "student,name,Week 1,Week 2,total,max_score,percent",
        "007,,50,100,150,200,75",
        "bo,,108,,108,200,54",
        "cy,,100,,100,100,100",
        "di,,,100,,200,",
    ]
    assert "report.html:\n  di, in Week 1: unreadable\n" in ran.out
    assert "second row:\n  bo, in Week 2: missing\n" in ran.out


def test_points_and_zeros_apply_to_each_week(folder):
    ran = export(folder, *WEEKS, "--points", "10", "--zero-missing")
    assert lines(folder)[2:] == ["bo,,10.8,0,10.8,20,54", "cy,,10,,10,10,100", "di,,0,10,10,20,50"]
    assert "Given 0:\n  di, in Week 1: unreadable\n" in ran.out


@pytest.mark.parametrize(
    "arguments", [WEEKS, WEEKS[:1], [WEEKS[0], "--gradebook", "book.csv", "--column", "HW 1"]]
)
def test_a_score_above_the_maximum_is_warned_of(folder, arguments):
    out = export(folder, *arguments).out
    assert "Warning: bo has 108 out of 100 in w1" in out and out.count("above the maximum") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_all_columns_are_filled_in_one_file(folder, encoding):
    (folder / "saved.csv").write_bytes(BOOK.encode(encoding))
    export(folder, *WEEKS, "--gradebook", "saved.csv", "--column", "HW 2", "--column", "HW 1")
    filled = BOOK.replace("007,A,,", "007,A,10.00,2.50").replace("bo,A", "bo,A,,5.40")
    filled = filled.replace("cy,A,,", "cy,A,EX,5.00")
    assert (folder / "out.csv").read_bytes() == filled.encode(encoding)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["w1/../w1/results/run.json"], "given twice"),
        (["nowhere"], "no readable run.json"),
        (["--column", "HW 1"], "--gradebook"),
        (["--gradebook", "book.csv"], "one --column for each folder"),
        (["--gradebook", "book.csv", "--column", "HW 1"], "one --column for each folder"),
        (["--gradebook", "book.csv", "--column", "HW 1", "--column", "hw 1 (1)"], "twice"),
        (["--gradebook", "book.csv", "--column", "HW 1", "--column", "HW 3"], 'called "HW 3"'),
        (
            ["--gradebook", "few.csv", "--column", "A", "--column", "B", "--zero-missing"],
            'would give 0 in "B"',
        ),
    ],
)
def test_nothing_is_written_when_any_part_is_refused(folder, arguments, words):
    before = snapshot(write(folder, {"few.csv": "id,A,B\nbo,,\ncy,,\n"}))
    ran = export(folder, *WEEKS, *arguments)
    assert ran.code == 2 and words in ran.err and snapshot(folder) == before


def test_results_of_earlier_releases_are_joined(tmp_path):
    golden = ROOT / "tests/golden"
    export(tmp_path, golden / "format-1/results", golden / "format-1-assignments/bank/results")
    assert lines(tmp_path)[1:] == [
        "ada,,10,30,40,40,100",
        "bo,,8.07,26.67,34.74,40,86.85",
        "chidi,,,20,20,30,66.67",
        "dara,,,23.33,23.33,40,58.33",
    ]


def scored(student, name="", share=1, **ids):
    person = Person(student, name, ids, () if ids else (student,))
    return Stored(person, Status.GRADED, Fraction(share))


def joined(*weeks, titles="abc"):
    """The lines and the account of a term whose weeks are out of 1."""
    folders = [
        Results(Path(f"w{n}"), titles[n], Fraction(1), week, []) for n, week in enumerate(weeks)
    ]
    rows, account = term.gradebook(folders, None, False)
    return [",".join(row) for row in rows], "\n".join(map(say, account))


def test_points_are_rounded_once():
    third = [scored("1", share="1/3")]
    assert joined(third, third, third)[0][1] == "1,,0.33,0.33,0.33,1,3,33.33"


def test_no_two_columns_have_one_heading():
    rows, _ = joined(*[[scored("1")]] * 3, titles=["lab", "Lab", "Total"])
    assert rows[0] == "student,name,lab (w0),Lab (w1),Total (w2),total,max_score,percent"


@pytest.mark.parametrize(
    ("status", "row"),
    [
        (Status.EXCUSED, "1,,,,0,0,"),
        (Status.MISSING, "1,,,,0,2,0"),
        (Status.UNMARKED, "1,,,,,2,"),
        (Status.GRADER_ERROR, "1,,,,,2,"),
    ],
)
def test_a_term_without_any_score(status, row):
    week = [Stored(Person("1", labels=("1",)), status, None)]
    assert joined(week, week)[0][1:] == [row]


def test_a_term_without_any_student():
    assert joined([], [])[0] == ["student,name,a,b,total,max_score,percent"]


def test_an_id_outranks_a_changed_name_which_is_listed():
    cy = scored("6", "Cy Reed")
    rows, account = joined([scored("5", "Ada Quill"), cy], [scored("5", "Addie Marsh"), cy])
    assert rows[1] == "5,Ada Quill,1,1,2,2,100" and "in b: Addie Marsh (5)" in account


def test_a_week_without_a_roster_is_joined_by_name_and_listed():
    rows, account = joined([scored("ada_quill")], [scored("5", "Ada Quill")])
    assert rows[1:] == ["5,Ada Quill,1,1,2,2,100"]
    assert account == "Matched by name alone, so check them:\n  Ada Quill (5), in a: ada_quill"


def test_work_that_could_be_either_namesakes_is_in_no_total():
    one, other = (scored(number, "Sam Lee", canvas=number) for number in "12")
    rows, account = joined([one], [scored("sam_lee")], [other])
    assert rows[1:] == ["1,Sam Lee,1,,,,3,", "2,Sam Lee,,,1,,3,", "sam_lee,,,1,,,3,"]
    assert "may be in another row" in account


def test_a_namesake_who_joins_later_has_a_total():
    one, other = scored("1", "Sam Lee"), scored("2", "Sam Lee")
    assert joined([one], [one, other])[0][1:] == ["1,Sam Lee,1,1,2,2,100", "2,Sam Lee,,1,1,2,50"]


def test_a_file_name_does_not_join_namesakes_on_different_rosters():
    one, other = (
        Stored(
            Person("sam_lee", "Sam Lee", {"canvas": n}, ("sam_lee",), "", True), Status.GRADED, 1
        )
        for n in "12"
    )
    assert len(joined([one], [other])[0][1:]) == 2


def test_moodles_numbers_may_change_from_week_to_week():
    first = [scored("1", "Ada Quill", moodle="1")]
    second = [scored("7", "Ada Quill", moodle="7"), scored("8", "Bo Marsh", moodle="8")]
    assert joined(first, second, second)[0][1:] == [
        "1,Ada Quill,1,1,1,3,3,100",
        "8,Bo Marsh,,1,1,2,3,66.67",
    ]


def test_a_teammate_whom_canvas_does_not_name_is_not_counted_as_0():
    alone = [scored("1", "quillada", canvas="1"), scored("2", "marshbo", canvas="2")]
    rows, _ = joined([scored("1", "team1", canvas="1")], alone)
    assert rows[1:] == ["1,quillada,1,1,2,2,100", "2,marshbo,,1,,2,"]
