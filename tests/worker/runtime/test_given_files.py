"""`files:` lays the teacher's data and modules beside each submission."""

import tempfile

import pytest

from grader.runner.sandboxes import interpreters
from tests.support import cli, grade, made, snapshot, write, zipped

CASES = "cases:\n  - call: f(0)\n  - call: f(1)\n"
LINKED = """\
import itertools
_made = itertools.count()
def tag(word):
    return f"{word.upper()}{next(_made)}"
"""


def solution(path, head=""):
    return (
        f"import os, sys, pathlib\nfrom linked import tag\n{head}\n"
        f"def f(n):\n    return tag(open({path}).read().split()[n])\n"
    )


RIGHT = solution("'data/words.txt'")


def exercise(folder, files="[data, linked.py]"):
    write(folder, {"data/words.txt": "ant bee", "linked.py": LINKED, "private.txt": "ant bee"})
    return made(folder, CASES, RIGHT, f"files: {files}\n")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


def test_every_usual_way_reaches_the_files_and_nothing_else(tmp_path, scratch):
    by_file = solution("os.path.dirname(__file__) + '/data/words.txt'")
    right = {
        "relative.py": RIGHT,
        "dirname.py": by_file,
        "resolve.py": solution("pathlib.Path(__file__).resolve().parent / 'data/words.txt'"),
        "listdir.py": solution("'data/' + os.listdir('data')[0]"),
        "syspath.py": solution("os.path.join(sys.path[0], 'data', 'words.txt')"),
        "chdir.py": solution("'words.txt'", "os.chdir('data')"),
        "deep.zip": zipped({"a/b/work.py": by_file, "other/x.py": "x = 1"}),
        "copies.zip": zipped(
            {"work.py": RIGHT, "linked.py": "def f(n): 1\ntag = str", "data/words.txt": "no no"}
        ),
        "moved.zip": zipped(
            {"work.py": RIGHT.replace("from linked", "from lib.linked"), "lib/linked.py": ""}
        ),
    }
    wrong = {
        "typo.py": solution("os.path.abspath('word.txt')", "print(__file__, os.getcwd())"),
        "neighbour.py": solution(repr(str(tmp_path / "private.txt"))),
        "misuse.py": "from linked import tag\ndef f(n):\n    return tag(n)\n",
        "nothing.zip": zipped({"linked.py": LINKED}),
    }
    graded = grade(exercise(tmp_path), right | wrong)
    for name in right:
        row = graded[name.partition(".")[0]]
        assert (name, row["score"], row["notes"]) == (name, "10", "")
    assert {graded[name.partition(".")[0]]["score"] for name in wrong} == {"0"}
    assert "directory: 'word.txt'" in graded["typo"]["notes"]
    assert "tried to read" not in graded["typo"]["notes"]
    assert "PermissionError" in graded["neighbour"]["notes"]
    assert "line 3" in graded["misuse"]["notes"] and "linked" not in graded["misuse"]["notes"]
    assert "no other code was handed in" in graded["nothing"]["notes"]
    assert not any(str(scratch).encode() in data for data in snapshot(graded.folder).values())
    assert not list(scratch.iterdir())


def test_a_changed_file_is_not_answered_from_the_cache(tmp_path):
    fixed = {"ada.py": "def f(n):\n    return ['ANT0', 'BEE0'][n]\n", "bo.py": RIGHT}
    assert grade(exercise(tmp_path), fixed).scores() == {"ada": "10", "bo": "10"}
    write(tmp_path, {"data/words.txt": "cat dog"})
    assert grade(tmp_path).scores() == {"ada": "0", "bo": "10"}


@pytest.mark.parametrize("can_fork", [True, False])
def test_an_unconfined_write_does_not_reach_the_next_student(
    tmp_path, scratch, monkeypatch, can_fork
):
    monkeypatch.setattr(interpreters, "can_fork", lambda: can_fork)
    overwrite = "os.chmod('data/words.txt', 0o600); open('data/words.txt', 'w').write('cat dog')"
    files = {"a.py": solution("'data/words.txt'", overwrite), "b.py": RIGHT}
    graded = grade(exercise(tmp_path), files, "--unconfined", "--jobs", "1")
    assert graded.scores() == {"a": "0", "b": "10"}
    assert not list(scratch.iterdir())


def test_where_each_file_lands(tmp_path):
    names = ["reference/a.txt", "reference/maps/b.txt", "data/c.csv", "data/.hidden", "../d.txt"]
    folder = write(tmp_path / "exercise", dict.fromkeys(names, "x"))
    listing = "import glob\ndef f():\n    return sorted(glob.glob('**/*.[!p]*', recursive=True))\n"
    config = "reference: reference/s.py\nfixtures: fixtures\nfunction: f\n"
    files = "files: [reference/a.txt, reference/maps, data\\*, ../d.txt]\n"
    case = "cases:\n  - call: f()\n    expected: [a.txt, d.txt, data/c.csv, maps/b.txt]\n"
    write(
        folder, {"reference/s.py": listing, "config.yaml": config + files, "fixtures/g.yaml": case}
    )
    assert grade(folder, {"ada.py": listing}).scores() == {"ada": "10"}


@pytest.mark.parametrize(
    "files, message",
    [
        ("solution.py", "config.yaml:4: `solution.py` is not for students"),
        ("['*.yaml']", "config.yaml:4: `config.yaml` is not for students"),
        ("fixtures", "config.yaml:4: `fixtures/g.yaml` is in `fixtures`"),
        ("solution_hooks.py", "config.yaml:4: `solution_hooks.py` is not for students"),
        ("link.txt", "config.yaml:4: `link.txt` is in `fixtures`"),
        ("old.txt", "config.yaml:4: `old.txt` is a copy of the reference"),
        ("absent.txt", "config.yaml:4: `absent.txt` matches no file"),
        ("huge.bin", "config.yaml:4: `files` may hold 50 MB"),
        ("[linked.py, ../linked.py]", "would be in the same place"),
        ("broken.py", "broken.py:2: "),
    ],
)
def test_what_cannot_be_given_is_refused(tmp_path, files, message):
    folder = exercise(tmp_path / "exercise", files)
    extra = {"old.txt": RIGHT, "solution_hooks.py": "", "broken.py": "\nx ==", "../linked.py": ""}
    write(folder, extra | {"class/ada.py": RIGHT})
    (folder / "link.txt").symlink_to("fixtures/g.yaml")
    with open(folder / "huge.bin", "wb") as file:
        file.truncate(51 * 10**6)
    ran = cli(folder, "grade", "class")
    assert ran.code == 2 and message in ran.err


def test_programs_and_scripts_see_the_files(tmp_path):
    main = RIGHT + "if __name__ == '__main__':\n    print(f(int(input())))\n"
    cases = """\
cases:
  - {stdin: "0", expected: ANT0}
  - {stdin: "1", expected: BEE0}
  - script: |
      from linked import tag
      [f(0), tag("x")]
    expected: [ANT0, X1]
"""
    write(exercise(tmp_path), {"solution.py": main, "fixtures/g.yaml": cases})
    graded = grade(tmp_path, {"ada.py": main, "bo.py": main.replace("[n]", "[0]")})
    assert graded["ada"]["score"] == "10" and len(graded.failures("bo")) == 1
