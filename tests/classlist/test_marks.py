"""Marks given by hand, from the sheet to the export."""

import re
import shutil
import sys
import zipfile
from decimal import Decimal
from fractions import Fraction

import pytest

from grader import api
from grader.classlist import marks
from grader.common.errors import InputError
from grader.exercise.model import Group
from grader.intake.person import Person
from grader.intake.submission import Handin
from grader.runner.local import Runner
from tests.support import cli, grade, made, process, table, write, zipped

RIGHT = "def f(x):\n    return x\n"
GROUPS = {
    "g": "points: 100\ncases:\n" + "".join(f"  - call: f({n})\n" for n in range(1, 26)),
    "style": "manual: true\npoints: 15\nabout: Clear names.\n",
    "design": "manual: true\npoints: 5\n",
}
CLASS = {
    "ada.py": RIGHT,
    "007.py": "def f(x):\n    return 0 if x == 3 else x\n",
    "broken.py": "def f(:\n",
    "=cmd.py": RIGHT,
    "set.py": RIGHT,
    "spared.py": RIGHT,
}
SETTINGS = "late: {due: 2026-03-02 23:59 UTC, percent_per_day: 10}\n"
OVERRIDES = """\
ada: {submitted_at: 2026-03-03 10:00, adjust: 1, reason: Emailed}
set: {score: 50, reason: Agreed}
spared: {excused: true, reason: Ill}
"""
ROSTER = "id\n" + "".join(f"{name.removesuffix('.py')}\n" for name in (*CLASS, "gone"))
MANUAL = (Group("style", Fraction(5)), Group("design", Fraction(10)))
STUDENTS = [
    Person("ada", "Ada King", {"email": "ak@school.example"}, ("ada",)),
    Person("student01", "Bo Li", labels=("student01",)),
    Person("student02", "Bo Li", labels=("student02",)),
]


def read(folder, *texts):
    files = {f"m{number}.csv": text for number, text in enumerate(texts, 1)}
    write(folder, files)
    doubts = []
    found = marks.read([folder / name for name in files], MANUAL, [*map(Handin, STUDENTS)], doubts)
    return found, [doubt.kind for doubt in doubts]


@pytest.mark.parametrize(
    ("text", "doubts"),
    [
        ("student,style\nada,4.5\nstranger,\n", []),
        ("student,style\nada,\uff14\uff0e\uff15\n", []),
        ("Student;Style\r\nADA;4,5\r\n", []),
        ('Week 1\n\nemail,style,design\nak@school.example,"4,50",\n', []),
        ("student,style\nada,4.5\nada,4.50\nak@school.example,4.5\n", []),
        ('name,style\n"King, Ada",4.5\n', ["marked_by_name"]),
        ("student,style,desgin\nada,4.5,3\n", ["columns_unused"]),
    ],
)
def test_a_mark_is_read_as_people_write_it(tmp_path, text, doubts):
    found, seen = read(tmp_path, text)
    assert {student: each.points for student, each in found.items()} == {
        "ada": {"style": Decimal("4.5")}
    }
    assert seen == doubts


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("ada,,5.01,", "5.01 is above the maximum for style. Give a number from 0 to 5"),
        ("ada,,-1,", "`-1` is not a mark"),
        ("ada,,4/5,", "`4/5` is not a mark"),
        ("ada,,4,5", "decimal comma"),
        ("ada,,4,5,Good", "more cells than headings"),
        ("zed,,4,", "zed is not a student of this run. Name them"),
        (",Bo Li,4,", r"may be Bo Li \(student01\), Bo Li \(student02\)"),
        ("ada,Bo Li,4,", "may be Ada King"),
        (",,4,", "names no student"),
        ("student01,,2,", r"has 2 for style here, and 1 at .*m1.csv:2. Keep one"),
    ],
)
def test_a_bad_row_gets_its_line_and_a_remedy(tmp_path, row, message):
    with pytest.raises(InputError, match=rf"m1.csv:3: .*{message}"):
        read(tmp_path, f"student,name,style,comment\nstudent01,,1,\n{row}\n")


def test_markers_files_add_up_and_repeat_no_comment(tmp_path):
    one = "student,style,comment\nstudent01,0,Untidy.\n"
    other = "student,design,comment\nstudent01,7,Sound.\n"
    saved_sheet = "student,style,design,comment\nstudent01,0,7,Untidy. Sound.\n"
    found, _ = read(tmp_path, one, saved_sheet, other, "student,style\n")
    assert found["student01"].points == {"style": 0, "design": 7}
    assert found["student01"].comments == ["Untidy. Sound."]
    with pytest.raises(InputError, match=r"m2.csv:2: .* at .*m1.csv:2"):
        read(tmp_path, one, "student,style\nstudent01,1\n")


def test_from_the_sheet_to_the_export(tmp_path, monkeypatch):
    made(tmp_path, GROUPS, RIGHT, SETTINGS)
    write(tmp_path, {"overrides.yaml": OVERRIDES, "roster.csv": ROSTER})
    sheet, own = tmp_path / "results/to-mark.csv", tmp_path / "marks.csv"

    def regrade():
        return grade(tmp_path, CLASS, "--roster", "roster.csv", fixes=True)

    first = regrade()
    assert {s: (row["status"], row["score"]) for s, row in first.rows.items()} == {
        **dict.fromkeys(("ada", "007", "broken", "'=cmd"), ("unmarked", "")),
        "set": ("graded", "50"),
        "spared": ("excused", ""),
        "gone": ("missing", ""),
    }
    assert "Still to mark: " in first.ran.out and "broken (unmarked)" in first.ran.out
    assert "Not marked yet" in first.page("ada") and not own.exists()
    assert [row["score"] for row in table(tmp_path / "results/mail-merge.csv")] == ["50"]
    assert [row["student"] for row in table(sheet)] == ["'007", "'=cmd", "ada", "broken"]
    page, visited = "007.html", []
    while page:
        markup = (tmp_path / "results/sources" / page).read_text("utf-8")
        visited += re.findall("<h1>(.*)</h1>", markup)
        page = next(iter(re.findall('rel="next" href="(.*?)"', markup)), None)
    assert visited == ["007", "=cmd", "ada", "broken"]

    write(tmp_path, {"book.csv": "id,Week\nada,\ngone,\nset,\n"})
    for more in ((), ("--gradebook", "book.csv", "--column", "Week")):
        cli(tmp_path, "export", "results", "--output", "out.csv", "--zero-missing", *more)
        cells = {r.get("id") or r["student"]: r for r in table(tmp_path / "out.csv")}
        column = "Week" if more else "score"
        assert (cells["ada"][column], float(cells["gone"][column])) == ("", 0)

    jobs, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda self, job: jobs.append(job) or run(self, job))
    typed = 'student,style,design,comment\nada,15,"4,125",=<b>Neat</b>\n007,15,,\ngone,1,,\n'
    own.write_text(typed)
    some = regrade()
    assert own.read_text() == typed
    assert [some["ada"][c] for c in ("raw_score", "score", "max_score", "design")] == [
        *("119.13", "108.13", "120", "4.13")
    ]
    assert (some["007"]["status"], some["007"]["style"]) == ("unmarked", "15")
    assert "has a mark but handed in nothing" in some["gone"]["notes"]
    assert "=<b>Neat</b>" in some["ada"]["notes"]
    for folder in ("feedback", "sources"):
        markup = (tmp_path / "results" / folder / "ada.html").read_text("utf-8")
        assert "=&lt;b&gt;Neat" in markup and "Clear names." in markup and "Rounding" not in markup
    assert "ada,,4.125,15,'=<b>Neat</b>" in sheet.read_text("utf-8")

    shutil.copy(sheet, own)
    assert regrade().rows == some.rows

    own.write_text(typed + "007,,0,\nbroken,3,0,\n=cmd,0,0,\n")
    done = regrade()
    assert [done[s]["score"] for s in ("007", "broken", "'=cmd")] == ["110", "3", "100"]
    assert done["broken"]["status"] == "load_error" and not sheet.exists()
    assert jobs and {data for job in jobs for data in job.files.values()} == {RIGHT.encode()}
    assert all(list(job.files) == ["solution.py"] for job in jobs)


def test_what_runs_only_the_cases_says_so(tmp_path):
    made(tmp_path, GROUPS, RIGHT, "marks: [mine.csv]\n")
    write(tmp_path, {"mine.csv": "student,style,design\nada,1,2\n", "class/ada.py": RIGHT})
    said = "The group `style` (15 points) is marked by hand, and is left out here."
    checked = cli(tmp_path, "check", "class/ada.py")
    assert checked.code == 0 and "100 of 100" in checked.out and said in checked.out
    assert "style: 15 points; marked by hand" in cli(tmp_path, "fixtures", "check").out
    refused = cli(tmp_path, "fixtures", "add", "--group", "style", "--call", "f(99)")
    assert "a person marks this group" in refused.err

    assert said in cli(tmp_path, "pack", "students", "--output", "kit").out
    kit = process(tmp_path / "kit", "check.py", "../class/ada.py", command=[sys.executable])
    assert kit.code == 0 and said in kit.out
    packed = cli(tmp_path, "pack", "gradescope", "--output", "a.zip").out
    assert said in packed and "worth 100 points" in packed
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert not [name for name in archive.namelist() if name.endswith("mine.csv")]


@pytest.mark.filterwarnings("ignore")
def test_the_frame_has_marks_and_tells_of_files_left_behind(tmp_path, monkeypatch):
    made(tmp_path / "week", GROUPS, RIGHT)
    files = {"overrides.yaml": "", "marks.csv": "", "class/ada.py": RIGHT, "class/bo.py": RIGHT}
    write(tmp_path, {**files, "week/marks.csv": "student,style,design\nada,1,2\nbo,0,\n"})
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning) as caught:
        scores = api.grade("class", "week", fixes=False).scores.set_index("student")
    assert scores.loc["ada", "score"] == 103 and scores.loc["bo", "style"] == 0
    assert scores.loc["bo", ["score", "raw_score", "design"]].isna().all()
    left = [str(each.message).split()[0] for each in caught if "not used" in str(each.message)]
    assert left == ["overrides.yaml", "marks.csv"]


def test_a_manual_group_has_no_cases(tmp_path):
    made(tmp_path, {**GROUPS, "style": "manual: true\ncases:\n  - call: f(0)\n"}, RIGHT)
    assert "so it cannot have `cases`" in cli(tmp_path, "fixtures", "check").out


def test_canvas_is_sent_only_the_marked_pages(tmp_path):
    made(tmp_path, GROUPS, RIGHT)
    download = {"kingada_101_9001_a.py": RIGHT, "libo_102_9002_a.py": RIGHT}
    files = {"class.zip": zipped(download), "marks.csv": "id,style,design\n101,1,2\n"}
    graded = grade(write(tmp_path, files), path="class.zip")
    assert graded.scores() == {"101": "103", "102": ""}
    with zipfile.ZipFile(graded.folder / "canvas-feedback.zip") as archive:
        assert archive.namelist() == ["user_101_9001_feedback.py"]

    ran = cli(tmp_path, "export", "results", "--output", "out.csv")
    assert ran.code == 0 and table(tmp_path / "out.csv")[0]["max_score"] == "120"


WORKSHEET = """\
Identifier,Full name,Status,Group,Grade
Participant 701,Ada Quill,Submitted for grading,Team 3,
Participant 702,Bo Marsh,Submitted for grading,,
Participant 703,Cy Reed,Submitted for grading,Team 3,
"""


@pytest.mark.parametrize(
    "team", [["Team 3_55"], ["Team 3-Ada Quill_701", "Team 3-Cy Reed_703"]], ids=["new", "old"]
)
def test_a_moodle_team_is_marked_together(tmp_path, team):
    made(tmp_path, GROUPS)
    files = {f"{top}_assignsubmission_file/a.py": RIGHT for top in (*team, "Bo Marsh_702")}
    write(tmp_path, {"sheet.csv": WORKSHEET})
    sheet = grade(tmp_path, files, "--roster", "sheet.csv").folder / "to-mark.csv"
    mates = [(row["student"], row["handed in with"]) for row in table(sheet)]
    assert mates == [("701", "Cy Reed (703)"), ("703", "Ada Quill (701)"), ("702", "")]

    filled = sheet.read_text("utf-8").replace("Bo Marsh,,,", "Bo Marsh,1,2,Too long.")
    write(tmp_path, {"marks.csv": f"{filled}team 3,,5,10,,\n"})
    graded = grade(tmp_path, {}, "--roster", "sheet.csv")
    assert graded.scores() == {"701": "115", "702": "103", "703": "115"}
    assert "marks.csv" not in graded.ran.out
    with zipfile.ZipFile(graded.folder / "moodle-feedback.zip") as archive:
        assert b"Too long." in archive.read("Bo Marsh_702_assignsubmission_file_/feedback.html")
