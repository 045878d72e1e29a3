"""What export fills in, and what it leaves."""

import pytest

from tests.support import DIAGONALS, RIGHT, boggle, cli, grade, snapshot, table, write

OLD = {
    "new": "",
    "same": "10",
    "other": "3",
    "ex": "EX",
    "na": "N/A",
    "pdf": "",
    "ill": "",
    "absent": "",
    "marked": "7",
}
GRADEBOOK = (
    "Student,ID,SIS Login ID,Section,HW 1 (1),HW 2 (2)\n    Points Possible,,,,10,5\n"
    + "".join(
        f"Name {login},{number},{login},A,{old}\n"
        for number, (login, old) in enumerate(OLD.items())
    )
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = boggle(tmp_path_factory.mktemp("export"))
    write(folder, {"book.csv": GRADEBOOK, "overrides.yaml": "ill: {excused: true, reason: Ill}"})
    files = {f"{login}.py": RIGHT for login in ("new", "same", "other", "ex", "na", "ill")}
    grade(folder, files | {"pdf.pdf": "", "zoë.py": DIAGONALS})
    return folder


def export(folder, *options):
    output = [] if "--output" in options else ["--output", "out.csv"]
    return cli(folder, "export", "results", *output, *options)


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        ([], {}),
        (["--overwrite"], {"other": "10.00"}),
        (["--zero-missing"], {"pdf": "0.00", "absent": "0.00"}),
    ],
)
def test_what_is_there_is_kept_unless_asked(folder, options, changes):
    ran = export(folder, "--gradebook", "book.csv", "--column", "hw 1", *options)
    cells = {row["SIS Login ID"]: row["HW 1 (1)"] for row in table(folder / "out.csv")[1:]}
    assert cells == OLD | {"new": "10.00", "ill": "EX"} | changes
    assert ran.out.startswith(f"Filled {2 + len(changes)} rows")
    assert ("Name other (2): 3, not 10.00" in ran.out) == ("--overwrite" not in options)
    assert "not matched in the gradebook:\n  zoë\n" in ran.out and "  Name absent (7)\n" in ran.out


def test_a_short_row_is_padded_and_scaled_to_its_column(folder):
    export(folder, "--gradebook", "book.csv", "--column", "HW 2 (2)")
    assert "Name new,0,new,A,,5.00\n" in (folder / "out.csv").read_text()


def test_a_column_without_points_is_said_to_be_unscaled(folder):
    write(folder, {"d2l.csv": "Username,HW Points Grade,End-of-Line Indicator\n#new,,#\n"})
    assert "not scaled" in export(folder, "--gradebook", "d2l.csv").out
    export(folder, "--gradebook", "d2l.csv", "--points", "2.5")
    assert (folder / "out.csv").read_text().endswith("#new,2.50,#\n")


@pytest.mark.parametrize("points", ["0", "#REF!", "about 10"])
def test_points_that_cannot_be_scaled_to_are_pointed_at(folder, points):
    write(folder, {"odd.csv": GRADEBOOK.replace(",10,5", f",{points},5")})
    ran = export(folder, "--gradebook", "odd.csv", "--column", "HW 1")
    assert ran.code == 2 and ran.err.startswith(f'odd.csv:2: "HW 1 (1)" is out of `{points}`')


def test_the_plain_gradebook_is_made_for_excel(folder):
    export(folder)
    data = (folder / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfstudent,name,email,status,score,max_score,percent\r\n")
    assert (
        data.endswith("zoë,,,graded,50,100,50\r\n".encode())
        and b"pdf,,,unreadable,,100,\r\n" in data
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--gradebook", "book.csv"], 'several assignments: "HW 1 (1)", "HW 2 (2)"'),
        (["--gradebook", "book.csv", "--column", "Section"], "no column of grades"),
        (
            ["--gradebook", "book.csv", "--column", "HW 1", "--output", "fixtures/../book.csv"],
            "never overwritten",
        ),
        (["--output", "results/scores.csv"], "never overwritten"),
        (["--output", "class"], "not an ordinary file"),
        (["--gradebook", "nowhere.csv"], "No such file"),
    ],
)
def test_export_refuses_and_writes_nothing(folder, options, words):
    before = snapshot(folder)
    ran = export(folder, *options)
    assert ran.code == 2 and words in ran.err and snapshot(folder) == before


def test_zeros_are_listed_and_refused_when_most_scores_match_nobody(folder):
    ran = export(folder, "--gradebook", "book.csv", "--column", "HW 1", "--zero-missing")
    assert "may be theirs:\n  Name pdf (5)\n  Name absent (7)\n" in ran.out
    write(folder, {"strangers.csv": "id,Grade\nx,\ny,\nnew,\n"})
    ran = export(folder, "--gradebook", "strangers.csv", "--zero-missing")
    assert ran.code == 2 and "5 of 6 scores match nobody" in ran.err
