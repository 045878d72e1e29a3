"""The check `files`."""

import pytest

from grader.exercise.model import Comparison
from grader.judging.comparing import written_files
from grader.judging.kinds import Difference
from grader.protocol.job import Ending, Observation, Transcript, WrittenFile
from tests.pack.gradescope.test_gradescope import Container, visible
from tests.pack.students.test_kit import check, everything_in, pack
from tests.support import cli, grade, made, write

SAVE = """def f(name):
    with open("out.txt", "a") as file:
        file.write("Names\\n" + name + "\\n")
"""
GROUPS = {
    "open": "cases:\n  - call: f('ada')\n  - call: f('bo')\n",
    "secret": "hidden: true\ncases:\n  - call: f('zanzibar')\n  - call: f('quito')\n",
}
PROGRAM = """import os
name = input("Name? ")
with open("names.txt") as file:
    names = file.read().split()
with open("names.txt", "w") as file:
    file.write("\\n".join(dict.fromkeys([*names, name])))
with open("size.bin", "wb") as file:
    file.write(bytes([0, len(name)]))
os.remove("lock.txt")
"""


def test_a_function_that_only_writes(tmp_path):
    students = {
        "right.py": SAVE,
        "windows.py": SAVE.replace("\\n", "\\r\\n"),
        "unclosed.py": "def f(n):\n    global o\n    o = open('out.txt', 'w')\n"
        "    o.write('Names\\n' + n)\n",
        "extra.py": SAVE + "    open('mine.log', 'w').close()\n",
        "stale/w.py": SAVE,
        "stale/out.txt": "Names\nold\n",
        "idle/w.py": "def f(name):\n    return print(name)\n",
        "idle/out.txt": "Names\nada\n",
        "upper.py": SAVE.replace("+ name", "+ name.upper()"),
        "slip.py": SAVE.replace("+ name", "+ name[1:]"),
        "short.py": SAVE.replace("+ name", "+ name[:3]"),
    }
    graded = grade(made(tmp_path, GROUPS, SAVE), students, fixes=True)
    lost = {name: score for name, score in graded.scores().items() if score != "20"}
    assert lost == {"idle": "0", "upper": "0", "slip": "0", "short": "10"}
    assert "did not write out.txt" in graded.page("idle")
    assert "line 2 of out.txt is" in graded.page("upper")
    assert "checks the files written" in graded.page("upper")
    assert (graded.folder / "fixes/slip.patch").exists()
    assert not any("zanzibar" in graded.page(name).lower() for name in graded.rows)
    assert any("'Names\\nzan\\n' to out.txt" in row["actual"] for row in graded.cases("short"))
    said = "line 2 of out.txt is 'BO', not 'bo'"
    assert said in cli(tmp_path, "check", "class/upper.py").out
    pack(tmp_path)
    assert b"zanzibar" not in everything_in(tmp_path / "kit")
    assert said in check(tmp_path / "kit", "class/upper.py").stdout
    assert check(tmp_path / "kit", "class/stale/w.py").returncode == 0


def test_gradescope_reads_data_and_shows_only_a_visible_difference(tmp_path):
    container = Container(made(tmp_path / "save", GROUPS, SAVE), tmp_path / "autograder")
    work = SAVE.replace("+ name", "+ name + open('end.txt').read()")
    shown = str(visible(container.run({"solution.py": work, "end.txt": "!"})))
    assert "line 2 of out.txt is" in shown and "bo!" in shown and "zanzibar" not in shown


def test_a_program_that_changes_the_teachers_files(tmp_path):
    config = "reference: solution.py\nfixtures: fixtures\nfiles: [names.txt, lock.txt]\n"
    exercise = {
        "config.yaml": config + "compare: {ignore_case: true}\n",
        "solution.py": PROGRAM,
        "names.txt": "ada\r\n",
        "lock.txt": "",
        "fixtures/g.yaml": "cases:\n  - stdin: ada\n  - stdin: bo\n",
    }
    students = {
        "chatty.py": PROGRAM + "print('Saved')\n",
        "capitals.py": PROGRAM.replace("name])", "name.upper()] if name == 'bo' else names)"),
        "thrifty.py": PROGRAM.replace(
            'with open("names.txt", "w")',
            'with open("names.txt" if name not in names else "x", "w")',
        ),
        "binary.py": PROGRAM.replace("[0,", "[1,"),
        "keeps.py": PROGRAM.replace('os.remove("lock.txt")', ""),
    }
    graded = grade(write(tmp_path, exercise), students)
    assert {name for name, score in graded.scores().items() if score != "10"} == {"binary", "keeps"}
    assert "the 2 bytes of size.bin are not the 2 that were expected" in graded.page("binary")
    assert "did not remove lock.txt" in graded.page("keeps")


def test_files_are_ignored_where_the_checks_leave_them_out(tmp_path):
    made(tmp_path, "checks: value\n" + GROUPS["open"], SAVE + "    return name\n")
    assert grade(tmp_path, {"ada.py": "def f(n):\n    return n\n"})["ada"]["score"] == "10"


def test_a_reference_that_writes_too_much_is_refused(tmp_path):
    large = SAVE.replace("+ name", "+ name * 5000")
    made(tmp_path, GROUPS, large, "limits: {result_bytes: 5000}\n")
    ran = cli(tmp_path, "fixtures", "check")
    assert "with out.txt, the reference writes more than `result_bytes`" in ran.out + ran.err


def test_init_takes_a_doctest_that_only_writes(tmp_path):
    source = SAVE.replace(":\n", ':\n    """\n    >>> f("ada")\n    """\n', 1)
    ran = cli(write(tmp_path, {"save.py": source}), "init", "new", "--reference", "save.py")
    assert "1 case, checks: value, files" in ran.out, ran
    students = {"right.py": SAVE, "wrong.py": SAVE.replace("Names", "Name")}
    assert grade(tmp_path / "new", students).scores() == {"right": "10", "wrong": "0"}


@pytest.mark.parametrize("content", ["!!", "é", "YQ", "", "YWJj"])
def test_forged_content_is_only_a_difference(content):
    def wrote(digest, content):
        file = WrittenFile("a.txt", size_bytes=1, digest=digest, content=content)
        return Transcript(Ending.RETURNED, (Observation(files=(file,)),))

    found = written_files.difference(wrote("1", "YQ=="), wrote("2", content), Comparison())
    assert found.kind is Difference.FILE_BYTES


def test_code_in_a_subfolder_may_write_at_the_top_of_its_project(tmp_path):
    students = {
        "top/src/w.py": SAVE.replace("out.txt", "../out.txt"),
        "top/README.md": "Mine.",
        "below/w.py": "import os\nos.mkdir('x')\n" + SAVE.replace("out.txt", "x/out.txt"),
    }
    assert grade(made(tmp_path, GROUPS, SAVE), students).scores() == {"top": "20", "below": "0"}
