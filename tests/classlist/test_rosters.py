"""Rosters, and who is matched with whom."""

import contextlib
import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classlist import table as tables
from grader.classlist.people import match
from grader.classlist.roster import enrol
from grader.common.errors import InputError
from grader.intake.person import Person
from tests.support import RIGHT, cli, grade, write

ROSTER = """id,name,email,login
00417,Ada Quill,aquill@example.edu,aquill
NA,Bo Marsh,bmarsh@example.edu,bmarsh
3,Zoë Ørsted,z@example.edu,zorsted
4,Cy Reed,c1@example.edu,creed1
5,Cy Reed,c2@example.edu,creed2
6,"Fenn, Di",di@example.edu,dfenn
7,Eve Lund,eve@example.edu,elund
"""


def test_matching_is_by_id_login_email_or_a_unique_name(exercise):
    handed_in = ["00417", "NA", "ZORSTED", "cy_reed", "di_fenn", "417", "eve@example.edu"]
    write(exercise, {"roster.csv": ROSTER})
    graded = grade(exercise, {f"{name}.py": RIGHT for name in handed_in}, "--roster", "roster.csv")
    assert {student: (row["name"], row["status"]) for student, row in graded.rows.items()} == {
        "00417": ("Ada Quill", "graded"),
        "NA": ("Bo Marsh", "graded"),
        "ZORSTED": ("Zoë Ørsted", "graded"),
        "di_fenn": ("Fenn, Di", "graded"),
        "eve@example.edu": ("Eve Lund", "graded"),
        "417": ("", "graded"),
        "cy_reed": ("", "graded"),
        "4": ("Cy Reed", "missing"),
        "5": ("Cy Reed", "missing"),
    }
    assert "roster: 417; cy_reed (in doubt: Cy Reed (4), Cy Reed (5))" in graded.ran.out


def test_a_name_does_not_outvote_an_id_and_two_claims_settle_nothing():
    roster = [Person("1", "Ada Quill", {"canvas": "1", "login": "ada"})]
    assert match([Person("2", "quillada", {"canvas": "2"})], roster).pairs == {}
    assert match([Person("x", labels=("1",)), Person("y", labels=("ada",))], roster).pairs == {}
    assert match([Person("x", "Ada Quill"), Person("y", labels=("ada",))], roster).pairs == {1: 0}


@given(
    st.dictionaries(
        st.from_regex(r"0*[0-9]{1,4}|NA|null|1e5", fullmatch=True),
        st.from_regex(r"[A-ZØ][a-zë']{1,6}(,|;| \"Al\")? [A-Z][a-zé]{1,6}", fullmatch=True),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([str.lower, str.upper, " {} ".format]),
    st.sampled_from([[], [["Class list, spring; week 5"], []], [["Student"]], [["", ""]]]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
@pytest.mark.slow
def test_any_way_of_saving_reads_the_same(
    tmp_path_factory, people, delimiter, encoding, end, case, title, quoting
):
    text = io.StringIO()
    rows = [*title, [case("Student ID"), case("Name")], [], *people.items(), ["", ""]]
    csv.writer(text, delimiter=delimiter, lineterminator=end, quoting=quoting).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "roster.csv"
    path.write_bytes(text.getvalue().encode(encoding))
    assert {student: p.name for student, (p, _) in tables.read(path).people.items()} == people


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("", "roster.csv:1: no header"),
        ("17,Ada\n18,Bo", "roster.csv:1: no header"),
        ("id,name\n", "roster.csv:1: there are no students"),
        ("id,name\n1,Ada\n\n1,Bo", "roster.csv:4: 1 is also someone else's id, on line 2"),
        ("id,name\n1,Quill, Ada", "roster.csv:2: more cells than headings"),
        ("PK\3\4", "roster.csv:1: this is a workbook"),
    ],
)
def test_a_bad_roster_is_pointed_at(tmp_path, content, start):
    write(tmp_path, {"roster.csv": content})
    with contextlib.chdir(tmp_path), pytest.raises(InputError) as raised:
        enrol([], tables.read(Path("roster.csv")))
    assert str(raised.value).startswith(start)


def test_a_bad_roster_stops_the_command(exercise):
    write(exercise, {"class/ada.py": RIGHT, "roster.csv": "17,Ada\n18,Bo"})
    ran = cli(exercise, "grade", "class", "--roster", "roster.csv")
    assert ran.code == 2 and ran.err.startswith("roster.csv:1: no header")
    assert not (exercise / "results").exists()


def test_a_number_and_a_name_that_point_at_different_students_match_neither():
    roster = [Person("4101", "Sam Lee", labels=("4101",)), Person("9", "Ada Quill", labels=("9",))]
    matching = match([Person("4101", "quillada", {"canvas": "4101"})], roster)
    assert (matching.pairs, matching.doubtful) == ({}, {0: {0, 1}})
