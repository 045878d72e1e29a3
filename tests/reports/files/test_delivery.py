"""Each page reaches its own student and nobody else, through Canvas or by email."""

import ast
import io
import json
import zipfile

import pytest

from tests.downloads import NOTEBOOK
from tests.support import DIAGONALS, HANDOUT, RIGHT, boggle, cli, grade, table, write, zipped

# The name in the download, then the user and the attachment as Canvas knows them.
UPLOADS = {
    "quillada_4101_9001_boggle.py": ("4101", "9001"),
    "ørstedzoë_LATE_4102_9002_boggle-2.py": ("4102", "9002"),
    "李娜_4103_9003_4101_9001_link.py": ("4103", "9003"),
    "team_3_4104_9004_boggle.py": ("4104", "9004"),
    "marshbo_4105_9005_boggle.py": ("4105", "9005"),
    "marshbo_4105_9006_link_notes.txt": ("4105", "9006"),
    "reedcy_4106_9007_boggle.py": ("4106", "9007"),
    "reedcy_4106_9008_boggle-1.py": ("4106", "9008"),
    "anon_41070_9009_boggle.py": ("41070", "9009"),
    "4101_4108_9010_boggle.py": ("4108", "9010"),
    "LATE_anon_aB3x9_9011_boggle.py": ("aB3x9", "9011"),
}
GROUPS = ("team_3", "4101", "user")


# Line ends, control characters and a `coding` line, all in a message that the feedback quotes.
UNRULY = (
    "def find(board, word):\n"
    "    raise ValueError('李\\nexit()\\rexit()\\0\\f\\u2028 coding: x ```')\n"
)
SOURCES = {
    "unruly_4301_9301_boggle.py": UNRULY.encode(),
    "noend_4302_9302_Boggle.PY": DIAGONALS.rstrip().encode(),
    "latin_4303_9303_b.py": f"# coding: latin-1\nX = 'é'\n{DIAGONALS}".encode("latin-1"),
    "windows_4304_9304_b.py": f"X = 'é'\n{DIAGONALS}".replace("\n", "\r\n").encode("utf-8-sig"),
    "empty_4305_9305_b.py": b"",
    "solver_4306_9306_mine.py": DIAGONALS.encode(),
}
OTHERS = {
    "solver_4306_9307_helper.py": "LIMIT = 5\n",
    "solver_4306_9308_report.pdf": "%PDF",
    "book_4311_9311_hw.ipynb": NOTEBOOK,
    "torn_4312_9312_hw.ipynb": NOTEBOOK[:40],
    "packed_4313_9313_hw.zip": zipped({"hw/boggle.py": DIAGONALS}),
    "plain_4314_9314_boggle.py.txt": DIAGONALS,
    "wide_4315_9315_boggle.py": DIAGONALS.encode("utf-16"),
}
LEFT_OUT = {
    "textterry_4201_text.html": "<p>Hello</p>",
    "twotries_4202_9101_one.py": RIGHT,
    "twotries_4202_9102_two.py": DIAGONALS,
    "pairann_4203_9103_boggle.py": RIGHT,
    "pairben_4204_9103_boggle.py": RIGHT,
    "essayed_4205_9104_essay.pdf": "%PDF",
}
SECRET = "hidden: true\npoints: 0\ncases:\n  - {board: XYZZY/AAAAA/AAAAA/AAAAA/AAAAA, word: AY}\n"


def user_and_attachment(name):
    """Whom Canvas gives a file to, by our reading of `infer_comment_context_from_filename`."""
    name = next((name.removeprefix(f"{g}_") for g in GROUPS if name.startswith(f"{g}_")), name)
    parts = [part for part in name.split("_") if part != "LATE"]
    ids = parts[1:3] if parts[0] == "anon" else [part for part in parts if part.isdigit()][:2]
    return None if parts[-1].startswith("link") else tuple(ids)


@pytest.fixture(scope="module")
def canvas(tmp_path_factory):
    """A graded Canvas class, and what its zip holds for each user and attachment."""
    groups = {"handout": HANDOUT, "secret": SECRET}
    folder = boggle(
        tmp_path_factory.mktemp("canvas"),
        groups,
        "late: {due: 2026-03-02 23:59 UTC, percent_per_day: 5}\n",
    )
    uploads = dict.fromkeys(UPLOADS, RIGHT) | SOURCES | OTHERS | LEFT_OUT
    overrides = "4101: {adjust: -7, reason: No tests}\n4104: {extension: 1 day, reason: Illness}\n"
    write(folder, {"class.zip": zipped(uploads), "overrides.yaml": overrides})
    graded = grade(folder, path="class.zip")
    with zipfile.ZipFile(graded.folder / "canvas-feedback.zip") as archive:
        sent = {user_and_attachment(name): archive.read(name) for name in archive.namelist()}
        assert len({user for user, _ in sent}) == len(archive.namelist())
    return graded, sent


def test_canvas_gives_each_student_their_own_feedback(canvas):
    graded, sent = canvas
    passed_over = {("4105", "9006"), ("4106", "9007")}
    assert {ids for ids in sent if not ids[0].startswith("43")} == {*UPLOADS.values()} - passed_over
    assert b"# Feedback on find: 93 of 100\n" in sent["4101", "9001"]
    unsent = "textterry (4201), twotries (4202), pairann (4203), pairben (4204), essayed (4205)"
    assert f"No page can go back through Canvas for: {unsent}\n" in graded.ran.out
    assert graded.ran.out.endswith("mail-merge.csv, canvas-feedback.zip and feedback/\n")


@pytest.mark.parametrize("name", SOURCES)
def test_a_python_file_comes_back_as_the_same_program_on_the_same_lines(canvas, name):
    back = canvas[1][user_and_attachment(name)]
    before, after = (ast.dump(ast.parse(x), include_attributes=True) for x in (SOURCES[name], back))
    assert before == after and b"# Feedback on find: " in back


def test_other_files_come_back_as_what_their_names_say(canvas):
    graded, sent = canvas
    *own, added = json.loads(sent["4311", "9311"])["cells"]
    typed = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(NOTEBOOK)["cells"]]
    assert [(cell["cell_type"], cell["source"]) for cell in own] == typed
    assert added["cell_type"] == "markdown" and "\n    Feedback on find: 50 of" in added["source"]
    [only] = json.loads(sent["4312", "9312"])["cells"]
    assert "not a readable notebook" in only["source"] and "not a zero" in only["source"]
    with zipfile.ZipFile(io.BytesIO(sent["4313", "9313"])) as archive:
        assert archive.read("feedback.html") == (graded.folder / "feedback/4313.html").read_bytes()
    assert sent["4314", "9314"].startswith(b"Feedback on find: 50 of 100\n")
    assert ast.dump(ast.parse(sent["4315", "9315"])) == ast.dump(ast.parse(DIAGONALS))


def test_nothing_hidden_or_for_the_teacher_goes_back(canvas):
    graded, sent = canvas
    everything = b"".join(sent.values())
    for secret in ("XYZZY", "Illness", "flat_percent", "has the same"):
        assert secret in (graded.folder / "scores.csv").read_text("utf-8") + SECRET
        assert secret.encode() not in everything
    assert b"config.yaml" not in everything


ROSTER = """\
id,name,email,login
s1,"Ørsted, Zoë",zoe@example.edu,
s2,=1+1,sum@example.edu,
s3,No Address,,
s4,Bo Marsh,bo@example.edu,
s5,Twin One,home@example.edu,
s6,Twin Two,HOME@example.edu,
s7,Two Addresses,a@example.edu; b@example.edu,
s8,Two Tries,tries@example.edu,
s9,Held Back,held@example.edu,
s10,Only Login,,login@example.edu
s11,Handed Nothing,nothing@example.edu,
"""


def test_the_mail_merge_addresses_only_those_who_are_certain(exercise):
    names = ("s2", "s3", "Bo Marsh", "s5", "s7", "s8/one", "s9", "s9 (1)", "s10", "stranger")
    files = {f"{name}.py": RIGHT for name in names} | {"s1.py": DIAGONALS, "s8/two.py": DIAGONALS}
    write(exercise, {"roster.csv": ROSTER})
    graded = grade(exercise, files, "--roster", "roster.csv")
    path = graded.folder / "mail-merge.csv"
    assert path.read_bytes().startswith(b"\xef\xbb\xbfname,email,score,page,")
    assert {tuple(row.values()) for row in table(path)} == {
        ("Ørsted, Zoë", "zoe@example.edu", "50", "feedback/s1.html", "100", ""),
        ("'=1+1", "sum@example.edu", "100", "feedback/s2.html", "100", ""),
        ("No Address", "", "100", "feedback/s3.html", "100", ""),
        ("Bo Marsh", "", "100", "feedback/Bo Marsh.html", "100", "bo@example.edu"),
        ("Twin One", "", "100", "feedback/s5.html", "100", "home@example.edu"),
        ("Two Addresses", "", "100", "feedback/s7.html", "100", "a@example.edu; b@example.edu"),
        ("Only Login", "", "100", "feedback/s10.html", "100", "login@example.edu"),
        ("stranger", "", "100", "feedback/stranger.html", "100", ""),
    }
    assert all((graded.folder / row["page"]).is_file() for row in table(path))
    assert (
        "Mail merge: check the unconfirmed_email of Bo Marsh, Only Login (s10), Twin One (s5), "
        "Two Addresses (s7); no address for No Address (s3), stranger\n"
    ) in graded.ran.out


def test_an_edited_mail_merge_is_kept_and_does_not_stop_an_export(exercise):
    folder = grade(exercise, {"ada.py": RIGHT}).folder
    write(folder, {"mail-merge.csv": "name,email\nada,ada@example.edu\n"})
    assert cli(exercise, "export", "results", "--output", "upload.csv").code == 0
    assert "mail-merge.kept-1.csv" in grade(exercise).ran.out
    assert table(folder / "mail-merge.kept-1.csv")[0]["email"] == "ada@example.edu"
    assert table(folder / "mail-merge.csv")[0]["score"] == "100"
