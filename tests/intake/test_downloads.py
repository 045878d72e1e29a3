"""From each LMS's archive to its gradebook, and archives that are not what they should be."""

import io
import struct
import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake import entries
from grader.intake.layouts import blackboard, brightspace, canvas, moodle
from tests.downloads import DOWNLOADS, METADATA
from tests.support import CONSTANT, RIGHT, ROOT, boggle, cli, grade, snapshot, write, zipped

GOLDEN = ROOT / "tests/golden"
LATE = "late: {due: 2026-03-02 23:59 America/New_York, percent_per_day: 10, flat_percent: 10}"


def by_name(graded):
    return {row["name"].replace(",", "").split()[0]: row for row in graded.rows.values()}


def archive(folder, files, *options):
    write(folder, {"class.zip": zipped(files)})
    return grade(folder, {}, *options, path="class.zip")


@pytest.mark.parametrize("lms", DOWNLOADS)
def test_two_commands_fill_the_gradebook(exercise, lms):
    before, after = (next(GOLDEN.glob(f"{lms}-{when}.*")) for when in ("before", "after"))
    graded = archive(exercise, DOWNLOADS[lms])
    assert f"Layout:   {lms.split('-')[0].title()}\n" in graded.ran.out
    assert "Left out" not in graded.ran.out
    options = ["--gradebook", before, *(["--column", "HW 1"] if lms == "canvas" else [])]
    ran = cli(exercise, "export", "results", *options, "--output", "upload.csv")
    assert (exercise / "upload.csv").read_bytes() == after.read_bytes()
    assert ran.out.startswith("Filled 2 rows")
    assert "Reed" in ran.out.partition("In the gradebook, but not matched in the results:")[2]

    unpacked = write(exercise / "unpacked/download", DOWNLOADS[lms]).parent
    tables = snapshot(graded.folder, ["grader-cache.sqlite"])
    assert snapshot(grade(exercise, path=unpacked).folder, ["grader-cache.sqlite"]) == tables


@pytest.mark.parametrize("lms", [lms for lms in DOWNLOADS if lms != "moodle-german"])
def test_the_gradebook_as_roster_with_a_late_rule(tmp_path, lms):
    roster = next(GOLDEN.glob(f"{lms}-before.*"))
    graded = archive(boggle(tmp_path, settings=LATE), DOWNLOADS[lms], "--roster", roster)
    rows = sorted((row["status"], row["raw_score"], row["score"]) for row in graded.rows.values())
    assert rows == [
        ("graded", "100", "100"),
        ("graded", "50", "40"),
        ("missing", "", ""),
        ("unreadable", "", ""),
    ]
    notes = {row["score"] or row["status"]: row["notes"] for row in graded.rows.values()}
    assert notes["unreadable"] == "no Python file, only essay.pdf" and "(-10)" in notes["40"]
    assert ("an earlier one was on time" in notes["40"]) == (lms not in ("canvas", "moodle"))
    assert all(row["name"] for row in graded.rows.values()) and "nobody" not in graded.ran.out


def test_moodle_gets_a_feedback_zip(exercise):
    graded = archive(exercise, DOWNLOADS["moodle"])
    with zipfile.ZipFile(graded.folder / "moodle-feedback.zip") as feedback:
        page = feedback.read("Zoë Ørsted_702_assignsubmission_file_/feedback.html")
        assert page == (graded.folder / "feedback/702.html").read_bytes()
        assert len(feedback.namelist()) == 3


def test_each_member_of_a_listed_group_gets_a_row(exercise):
    both = METADATA.replace(
        "  :created_at: 2026-03-03 04",
        "  - :name: Di Fenn\n    :sid: NA\n  :created_at: 2026-03-03 04",
    )
    graded = archive(
        exercise, DOWNLOADS["gradescope"] | {"assignment_77_export/submission_metadata.yml": both}
    )
    assert [(graded[s]["score"], graded[s]["flags"]) for s in ("00417", "NA")] == [("100", "")] * 2


def test_a_moodle_groups_id_is_never_taken_for_a_participants(exercise):
    rows = [
        "Identifier,Full name,Group,Grade",
        "Participant 55,Ada Quill,Team 1,",
        "Participant 56,Bo Marsh,Team 3,",
        "Participant 57,Cy Reed,Team 3,",
    ]
    files = {"Team 3_55_assignsubmission_file/a.py": RIGHT}
    write(
        exercise,
        {"sheet.csv": "\n".join(rows), "bare.csv": "\n".join(rows).replace("Group", "Marker")},
    )
    assert archive(exercise, files, "--roster", "sheet.csv").scores() == {
        "55": "",
        "56": "100",
        "57": "100",
    }
    assert (
        "Match nobody on the roster: Team 3 (55)"
        in archive(exercise, files, "--roster", "bare.csv").ran.out
    )


def test_cloned_repositories(exercise):
    files = {"boggle-ada/.git/HEAD": "", "boggle-ada/a.py": RIGHT, "boggle-bo-m/.git/HEAD": ""}
    files |= {
        "boggle-ada/env/pyvenv.cfg": "",
        "boggle-ada/env/bin/boggle.py": CONSTANT,
        "README.md": "",
    }
    write(exercise, {"roster.csv": "login,name\nada,Ada Quill\nbo-m,Bo Marsh"})
    graded = grade(exercise, files, "--roster", "roster.csv")
    assert "cloned repositories" in graded.ran.out and "submission: README.md" in graded.ran.out
    assert {name: row["status"] for name, row in by_name(graded).items()} == {
        "Ada": "graded",
        "Bo": "unreadable",
    }


def test_dated_file_names_are_not_taken_for_canvas(exercise):
    files = {"ada_2026_03_hw.py": RIGHT, "bo_2026_03_hw.py": RIGHT}
    assert list(grade(exercise, files).rows) == ["ada_2026_03_hw", "bo_2026_03_hw"]


def test_a_zipped_folder_and_names_without_a_stated_encoding(exercise):
    data = zipped({"week 5/XXX.py": RIGHT, "week 5\\bo\\a.py": RIGHT}).replace(
        b"XXX", "e\u0308".encode()
    )
    write(exercise, {"class.zip": data})
    assert grade(exercise, path="class.zip").scores() == {"bo": "100", "ë": "100"}


def lying_zip():
    """Says that 50 MB is 10 bytes."""
    data = zipped({"a.py": "#" * 50_000_000})
    return data.replace(struct.pack("<I", 50_000_000), struct.pack("<I", 10))


def test_a_bad_inner_archive_costs_only_that_student(exercise):
    deep = zipped({"a.py": RIGHT})
    for _ in range(3):
        deep = zipped({"in.zip": deep})
    other_method = io.BytesIO()
    with zipfile.ZipFile(other_method, "w", zipfile.ZIP_BZIP2) as bzipped:
        bzipped.writestr("a.py", RIGHT)
    bad = {
        "broken": (b"PK\3\4 cut short", "is a broken zip"),
        "climbs": (zipped({"../../evil.py": RIGHT}), "points outside the archive"),
        "bomb": (zipped({"a.py": "#" * 50_000_000}), "larger than 1 MB"),
        "lies": (lying_zip(), "damaged"),
        "many": (zipped({f"{n}.py": "" for n in range(201)}), "more than 200 Python files"),
        "deep": (deep, "more than 3 zips deep"),
        "long": (zipped({"a/" * 30 + "a.py": RIGHT}), "more than 20 folders deep"),
        "bzip": (other_method.getvalue(), "zip it again"),
    }
    files = {f"{name}.zip": data for name, (data, _) in bad.items()}
    graded = archive(
        exercise, files | {"ada.py": RIGHT, "../out.py": RIGHT, "/root.py": RIGHT, "nb.ipynb": "{"}
    )
    assert graded.scores() == {"ada": "100", "nb": ""} | dict.fromkeys(bad, "")
    assert [name for name, (_, words) in bad.items() if words not in graded[name]["notes"]] == []
    assert (
        "../out.py (points outside the archive)" in graded.ran.out and "/root.py" in graded.ran.out
    )
    assert not list(exercise.parent.glob("*.py"))


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("MOST_ARCHIVE_ENTRIES", "more than 20 files"),
        ("MOST_ARCHIVE_BYTES", "unpacks to more"),
        (None, "broken zip"),
    ],
)
def test_an_archive_past_a_limit_is_refused_whole(exercise, monkeypatch, limit, words):
    data = zipped({f"{n}.py": RIGHT for n in range(21)})
    if limit:
        monkeypatch.setattr(entries, limit, 20)
    ran = cli(write(exercise, {"class.zip": data if limit else data[:-30]}), "grade", "class.zip")
    assert ran.code == 2 and words in ran.err and not (exercise / "results").exists()


names = st.text("abcéø李", min_size=1, max_size=8)
numbers = st.integers(100, 10**7).map(str)
files = st.from_regex(r"[a-z0-9][a-z0-9_ -]{0,10}\.py", fullmatch=True)
times = st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)).map(
    lambda t: t.replace(second=0, microsecond=0, fold=0)
)


@given(names, st.sampled_from(["", "_ada", "_3"]), st.booleans(), numbers, numbers, files)
@pytest.mark.slow
def test_canvas_names_round_trip(name, more, late, user, attachment, file):
    upload = canvas.parse(f"{name}{more}_{'LATE_' if late else ''}{user}_{attachment}_{file}")
    assert (upload.person.student, upload.late, upload.file) == (user, late, file)


def test_anonymous_canvas_names():
    upload = canvas.parse("LATE_anon_aB3xZ_90001_hw1.py")
    assert (upload.person.student, upload.late, upload.file) == ("aB3xZ", True, "hw1.py")


@given(names, numbers, files)
def test_moodle_names_round_trip(name, participant, file):
    person, found = moodle.parse(f"{name} O'Hara-2_{participant}_assignsubmission_file_{file}")
    assert (person.student, person.name, found) == (participant, f"{name} O'Hara-2", file)


@given(names, times, files)
def test_blackboard_names_round_trip(name, time, file):
    assert blackboard.parse(f"HW_1_{name}_attempt_{time:%Y-%m-%d-%H-%M-%S}_{file}") == (
        f"HW_1_{name}",
        time,
        file,
    )


@given(names, numbers, times, files)
def test_brightspace_names_round_trip(name, user, time, file):
    stamp = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
    upload = brightspace.parse(f"{user}-8842 - {name} Smith-Li - {stamp} - {file}")
    assert (upload.numbers[0], upload.name, upload.time, upload.file) == (
        user,
        f"{name} Smith-Li",
        time,
        file,
    )


def test_brightspace_usernames_and_a_last_attempt_without_code(exercise):
    files = {
        "1-88 - bmarsh Bo Marsh - Mar 2, 2026 120 AM - a.py": RIGHT,
        "2-88 - van Dijk Jan - Mar 2, 2026 120 AM - a.py": RIGHT,
        "2-88 - van Dijk Jan - Mar 2, 2026 125 AM - report.pdf": "",
    }
    write(exercise, {"roster.csv": "login,name\nbmarsh,Robert Marsh\njvd,Jan van Dijk"})
    graded = archive(exercise, files, "--roster", "roster.csv")
    assert [row["name"] for row in graded.rows.values()] == ["Robert Marsh", "Jan van Dijk"]
    assert "an earlier attempt has code" in graded["2"]["notes"]
