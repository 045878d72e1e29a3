"""The working folder is limited, starts afresh for each case, and is gone after the run."""

import os
import signal
import subprocess
import tempfile

import pytest

from grader.protocol import folders, placing
from grader.protocol.job import Job, Limits
from grader.runner.sandboxes import interpreters
from grader.runner.scratch import Scratch
from tests.sandboxes import in_both, in_wasm
from tests.support import COMMAND, ECHO, grade, heed_ctrl_c, made, snapshot, wait_for, write

CASES = "cases: [{x: 1}, {x: 2}, {x: 3}]\n"
FULL = "wrote too much to its working folder"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


def in_second_case(*lines):
    body = "".join(f"        {line}\n" for line in lines)
    return f"import os, time\ndef f(x):\n    if x == 2:\n{body}    return x\n"


# Each is bounded, should the limits fail.
FILLERS = {
    "large": in_second_case("open('a', 'wb').write(bytes(30_000_000))"),
    "sparse": in_second_case("for n in 'abc': open(n, 'wb').truncate(15_000_000)"),
    "many": in_second_case("for n in range(3000): open(str(n), 'w').close()"),
    "deep": in_second_case("for n in range(1500): os.mkdir('d'); os.chdir('d')"),
    "stays": in_second_case(
        "for n in range(60): open(str(n), 'wb').write(bytes(1_000_000))", "while True: pass"
    ),
}


@in_both
def test_code_that_fills_the_folder_loses_only_that_case(tmp_path, temporary, sandbox):
    files = {f"{name}.py": source for name, source in FILLERS.items()}
    files["within.py"] = in_second_case("open('a', 'wb').write(bytes(15_000_000))")
    files["top.py"] = f"for n in range(3000): open(str(n), 'w').close()\n{ECHO}"
    graded = grade(made(tmp_path, CASES), files, "--sandbox", sandbox)
    for name in FILLERS:
        verdicts = [case["verdict"] for case in graded.cases(name)]
        assert (name, verdicts) == (name, ["passed", "crashed", "passed"])
        assert FULL in graded[name]["notes"]
    assert graded["within"]["score"] == graded["top"]["score"] == "10"
    assert FULL in graded["top"]["notes"]
    assert not list(temporary.iterdir())


MEDDLER = """\
import os
os.makedirs("logs")
left_open = open("given.txt", "a")
def f(x):
    found = sorted(name for name in os.listdir() if not name.endswith(".py"))
    given = open("given.txt").read(), open("data/more.txt").read()
    left_open.write("more")
    open("data/more.txt", "w").write("MORE")
    os.rename("data", f"secret{x}")
    os.chdir("logs")
    return found, given, os.listdir()
"""


@pytest.mark.parametrize(
    "options",
    [("--sandbox", "linux"), in_wasm(("--sandbox", "wasm")), ("--unconfined",), "portable"],
    ids=["linux", "wasm", "unconfined", "portable"],
)
def test_nothing_carries_over_between_cases_or_students(tmp_path, monkeypatch, options):
    if options == "portable":
        monkeypatch.setattr(interpreters, "can_fork", lambda: False)
        options = ("--unconfined",)
    first = "def f(x):\n    return ['data', 'given.txt', 'logs'], ('given', 'more'), []\n"
    groups = {"shown": CASES, "secret": "hidden: true\ncases: [{x: 4242}]\n"}
    made(tmp_path, groups, first, "files: [given.txt, data]\n")
    write(tmp_path, {"given.txt": "given", "data/more.txt": "more"})
    slow = MEDDLER.replace('left_open = open("given.txt", "a")', "").replace(
        "left_open.write", "str"
    )
    files = {"ada.py": MEDDLER, "bo.py": MEDDLER, "cy.py": f"{slow}sum(range(200_000))\n"}
    graded = grade(tmp_path, files, *options, "--jobs", 1)
    assert graded.scores() == dict.fromkeys(["ada", "bo", "cy"], "20")


LINKS = """\
import os, posix
def attempt(act, *arguments):
    try:
        act(*arguments)
    except OSError:
        return False
    return True
def f(x):
    for name, target in ("folder", "{up}"), ("file", "{up}/secret"):
        attempt(posix.symlink, target, name)
    breaches = [
        attempt(open, "file"),
        attempt(open, "file", "r+"),
        attempt(os.listdir, "folder"),
        attempt(posix.utime, "file", (0, 0)),
        attempt(posix.link, "/site-packages/pluggy/__init__.py", "hard"),
    ]
    if x == 3:
        os._exit(0)  # Leave the links to the grader.
    return breaches if any(breaches) else x
"""


@in_both
def test_a_link_leads_nowhere_for_the_student_or_the_grader(tmp_path, temporary, sandbox):
    victims = write(tmp_path / "victims", {"secret": "teacher's"})
    source = LINKS.format(up="../../../victims")
    made(tmp_path, CASES, settings="packages: [pluggy]\n")
    graded = grade(tmp_path, {"ada.py": source, "bo.py": ECHO}, "--sandbox", sandbox, "--jobs", 1)
    assert [case["verdict"] for case in graded.cases("ada")] == ["passed", "passed", "crashed"]
    assert graded["bo"]["score"] == "10"
    assert snapshot(victims) == {"secret": b"teacher's"} and not list(temporary.iterdir())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_folder_is_gone_after_an_interruption_or_the_next_run(tmp_path, temporary, number):
    sleeper = "import time\ndef f(x):\n    open('begun', 'w')\n    time.sleep(60)\n"
    write(made(tmp_path, CASES), {"class/ada.py": sleeper})
    command = [*COMMAND, "grade", "class"]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=heed_ctrl_c) as run:
        (begun,) = wait_for(lambda: list(temporary.glob("*/*/begun")))
        write(tmp_path, {"others/bo.py": ECHO})
        subprocess.run([*COMMAND, "check", "others/bo.py"], cwd=tmp_path, check=True)
        assert begun.parent.is_dir()  # Another run leaves a folder alone while it is in use.
        run.send_signal(number)
    assert run.returncode != 0
    if number == signal.SIGKILL:
        assert begun.parent.is_dir()
        subprocess.run([*COMMAND, "check", "others/bo.py"], cwd=tmp_path, check=True)
    assert not list(temporary.iterdir())


def test_emptying_copes_with_depth_rights_and_links(tmp_path):
    outside, top = write(tmp_path / "outside", {"kept": "x"}), write(tmp_path / "top", {"a/b": ""})
    (top / "a/link").symlink_to(outside)
    (top / "locked").mkdir(mode=0)
    descriptor = os.open(top, os.O_RDONLY)
    for _ in range(2500):
        os.mkdir("deep", dir_fd=descriptor)
        above, descriptor = descriptor, os.open("deep", os.O_RDONLY, dir_fd=descriptor)
        os.close(above)
    os.close(descriptor)
    folders.empty(str(top))
    assert not list(top.iterdir()) and snapshot(outside) == {"kept": b"x"}


def test_a_name_that_cannot_be_laid_costs_only_its_file(temporary):
    scratch = Scratch()
    odd = ["../above", "/root", "a/../../above", "x" * 300, "nul\0", "kept/below"]
    scratch.lay({"kept": b"1"} | dict.fromkeys(odd, b"2"))
    (top,) = temporary.iterdir()
    assert snapshot(top, without=["lock"]) == {"submission/kept": b"1"}
    scratch.remove()
    assert not top.exists()


def test_a_copy_of_a_teachers_file_is_replaced_wherever_it_lies():
    own = dict.fromkeys(["src/rain.py", "src/shapes.py", "lib/linked.py"], b"own")
    data = dict.fromkeys(["data/rain.csv", "src/rain.csv", "old/2020/Rain.csv", "mine.txt"], b"own")
    given = {
        "data/rain.csv": b"new",
        "2020/rain.csv": b"old",
        "linked.py": b"a",
        "x/shapes.py": b"b",
    }
    laid = placing.contents(Job(own, (), "rain.py", (), Limits(), given=given, data=data))
    assert laid == given | {
        "src/rain.py": b"own",
        "src/shapes.py": b"own",
        "lib/linked.py": b"a",
        "src/rain.csv": b"new",
        "old/2020/Rain.csv": b"old",
        "mine.txt": b"own",
    }
