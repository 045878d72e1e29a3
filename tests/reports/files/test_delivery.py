"""Each page reaches its own student and nobody else, through Canvas or by email."""

import zipfile

from tests.support import DIAGONALS, RIGHT, cli, grade, table, write, zipped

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


def recipient(name):
    """Whom Canvas gives a file to, by our reading of `infer_comment_context_from_filename`."""
    name = next((name.removeprefix(f"{g}_") for g in GROUPS if name.startswith(f"{g}_")), name)
    parts = [part for part in name.split("_") if part != "LATE"]
    ids = parts[1:3] if parts[0] == "anon" else [part for part in parts if part.isdigit()][:2]
    if parts[-1].startswith("link") or tuple(ids) not in UPLOADS.values():
        return None
    return ids[0]


def test_canvas_gives_each_page_to_its_own_student(exercise):
    left_out = {
        "textterry_4201_text.html": "<p>Hello</p>",
        "twotries_4202_9101_one.py": RIGHT,
        "twotries_4202_9102_two.py": DIAGONALS,
        "pairann_4203_9103_boggle.py": RIGHT,
        "pairben_4204_9103_boggle.py": RIGHT,
    }
    write(exercise, {"class.zip": zipped(dict.fromkeys(UPLOADS, RIGHT) | left_out)})
    graded = grade(exercise, path="class.zip")
    with zipfile.ZipFile(graded.folder / "canvas-feedback.zip") as archive:
        sent = [(recipient(name), archive.read(name).decode()) for name in archive.namelist()]
    assert sorted(user for user, _ in sent) == sorted({user for user, _ in UPLOADS.values()})
    for user, text in sent:
        preface, _, page = text.partition("\n")
        assert "rename it to feedback.html" in preface and page == graded.page(user)
    unsent = "textterry (4201), twotries (4202), pairann (4203), pairben (4204)"
    assert f"No page can go back through Canvas for: {unsent}\n" in graded.ran.out
    assert graded.ran.out.endswith("mail-merge.csv, canvas-feedback.zip and feedback/\n")

    assert "canvas" not in grade(exercise, {"ada.py": RIGHT}).ran.out.splitlines()[-1]
    assert not (graded.folder / "canvas-feedback.zip").exists()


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
        "Mail merge: 2 ready, 2 without an email (a --roster can give them), "
        "4 with an unconfirmed_email to check, 3 left out until their grade is settled\n"
    ) in graded.ran.out


def test_an_edited_mail_merge_is_kept_and_does_not_stop_an_export(exercise):
    folder = grade(exercise, {"ada.py": RIGHT}).folder
    write(folder, {"mail-merge.csv": "name,email\nada,ada@example.edu\n"})
    assert cli(exercise, "export", "results", "--output", "upload.csv").code == 0
    assert "mail-merge.kept-1.csv" in grade(exercise).ran.out
    assert table(folder / "mail-merge.kept-1.csv")[0]["email"] == "ada@example.edu"
    assert table(folder / "mail-merge.csv")[0]["score"] == "100"
