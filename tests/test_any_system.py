"""What differs between systems: Ctrl-C, open files, encodings, line ends and file names."""

import contextlib
import os
import subprocess
import sys

import pytest

from tests.support import (
    CONSTANT,
    RIGHT,
    cli,
    doing,
    grade,
    made,
    patched,
    process,
    snapshot,
    table,
    write,
    zipped,
)

WINDOWS = sys.platform == "win32"
on_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows holds an open file in place")
NOT_CACHE = ["grader-cache.sqlite"]

# Once the student's code has started, this does what the terminal does on Ctrl-C. The grader's own
# interrupt is put off, as on a busy machine, so that there is time to cache what the student saw.
PRESS_CTRL_C = """
import _thread, ctypes, os, pathlib, signal, sys, threading, time

def press():
    while not (started := pathlib.Path("started")).exists() or not started.read_text():
        time.sleep(0.02)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        os.kill(0, signal.CTRL_C_EVENT)
    else:
        os.kill(int(started.read_text()), signal.SIGINT)
        os.killpg(0, signal.SIGINT)

def later(*_):
    time.sleep(1)
    raise KeyboardInterrupt

signal.signal(signal.SIGINT, later)
threading.Thread(target=press, daemon=True).start()
"""


def test_ctrl_c_stops_the_run_and_is_not_the_students_exception(exercise):
    write(exercise, {"class/ada.py": doing(f"""
        import os, time
        if not os.path.exists({str(exercise / "started")!r}):
            with open({str(exercise / "started")!r}, "w") as file:
                file.write(str(os.getpid()))
            while True:
                time.sleep(0.01)
    """)})  # fmt: skip
    with open(exercise / "config.yaml", "a") as config:
        config.write("limits: {case_cpu_seconds: 900, submission_cpu_seconds: 900}")
    # A terminal of its own, so that the interrupt does not reach the tests.
    apart = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"process_group": 0}
    ran = process(
        exercise, "grade", "class", "--unconfined", command=patched(PRESS_CTRL_C), **apart
    )
    assert ran.code == 130 and "Traceback" not in ran.err, ran.err
    assert grade(exercise, {}, "--unconfined").scores() == {"ada": "100"}


@pytest.fixture
def to_regrade(exercise):
    """Results, with one edited, and a class that would change, add and remove some of them."""
    results = grade(exercise, {"ada.py": RIGHT, "bo.py": RIGHT, "cy.py": RIGHT}).folder
    write(results, {"cases.csv": "edited"})
    for name in ("bo.py", "cy.py"):
        (exercise / "class" / name).unlink()
    write(exercise, {"class/ada.py": CONSTANT, "class/di.py": RIGHT})
    return results


def refused(results, name, before):
    ran = cli(results.parent, "grade", "class", "--no-fixes")
    assert ran.code == 2 and os.path.join("results", *name.split("/")) in ran.err, ran.err
    assert snapshot(results, NOT_CACHE) == before
    assert not (results / ".grader-staging").exists()
    return ran.err


def test_a_refused_move_undoes_the_others_and_names_the_file(to_regrade, monkeypatch):
    before, replace = snapshot(to_regrade, NOT_CACHE), os.replace
    for name in ("feedback/bo.html", "scores.csv", "run.json"):

        def refusing(*paths, held=to_regrade / name):
            if str(held) in map(os.path.abspath, paths):
                raise PermissionError(13, "Access is denied")
            replace(*paths)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", refusing)
            refused(to_regrade, name, before)
    assert grade(to_regrade.parent).scores() == {"ada": "0", "di": "100"}
    assert (to_regrade / "cases.kept-1.csv").read_text() == "edited"


@on_windows
def test_an_open_file_is_named_before_the_grading_and_after_it(to_regrade, monkeypatch):
    from grader.reports.files import writing

    before = snapshot(to_regrade, NOT_CACHE)
    with open(to_regrade / "scores.csv"), monkeypatch.context() as patch:
        patch.delattr("grader.runner.local.Runner.run")
        assert "is open in another program" in refused(to_regrade, "scores.csv", before)

    with contextlib.ExitStack() as stack, monkeypatch.context() as patch:

        def open_then_write(*arguments, write=writing.write):
            stack.enter_context((to_regrade / "scores.csv").open())
            write(*arguments)

        patch.setattr(writing, "write", open_then_write)
        assert "is open in another program" in refused(to_regrade, "scores.csv", before)
    assert grade(to_regrade.parent).scores() == {"ada": "0", "di": "100"}


def test_a_name_that_changes_only_its_case_keeps_its_page(exercise):
    grade(exercise, {"Ada.py": RIGHT, "bo.py": RIGHT})
    (exercise / "class/Ada.py").unlink()
    results = grade(exercise, {"ada.py": RIGHT}).folder
    assert sorted(os.listdir(results / "feedback")) == ["ada.html", "bo.html"]


def test_names_that_windows_cannot_give_a_file_are_graded_from_a_zip(exercise):
    names = ["CON", "a:b", 'why?"', "Zoë 李", "Ada", "ada"]
    write(exercise, {"all.zip": zipped({f"{name}.py": RIGHT for name in names})})
    graded = grade(exercise, path="all.zip", run=process)
    assert graded.scores() == dict.fromkeys(names, "100")
    assert len(os.listdir(graded.folder / "feedback")) == len(names)


def test_text_files_and_printing_mean_the_same_everywhere(tmp_path):
    reference = (
        "def f(n):\n    print('é→', n)\n    return open('data/w.txt').read().split('\\n')[n]\n"
    )
    made(tmp_path, "cases: [{call: f(0)}, {call: f(1)}]", reference, "files: [data]")
    write(tmp_path, {"data/w.txt": "café\r\n李\x1a\r\n"})
    literal = "def f(n):\r\n    print('é→', n)\r\n    return ['café', '李\\x1a'][n]\r\n"
    files = {"ada.py": literal, "bo/main.py": reference, "cy.py": "def f(n):\n    open('gone')"}
    graded = grade(tmp_path, files)
    full = graded["ada"]["max_score"]
    assert graded.scores() == {"ada": full, "bo": full, "cy": "0"}
    assert "FileNotFoundError" in graded.page("cy")


def test_a_patch_keeps_the_files_line_ends_and_uses_slashes(exercise):
    slipped = RIGHT.replace("len(word) - 1", "len(word) + 1").replace("\n", "\r\n")
    graded = grade(exercise, {"ada/src/a.py": slipped, "bo.py": RIGHT}, fixes=True)
    patch = (graded.folder / "fixes/ada.patch").read_bytes()
    assert b"\n--- a/src/a.py\n+++ b/src/a.py\n" in patch
    assert patch.endswith(b"\r\n") and b"\r\r" not in patch


def test_a_copied_exercise_takes_a_case_and_grades(tmp_path):
    folder = tmp_path / "Übung 1"
    write(tmp_path, {"sol.py": "def double(n):\n    '>>> double(2)\\n4'\n    return 2 * n\n"})
    assert cli(tmp_path, "init", folder, "--reference", "sol.py").code == 0
    added = cli(folder, "fixtures", "add", "--group", "mine", "--call", "double('é')")
    assert added.code == 0, added.err
    graded = grade(folder, {"ada.py": "def double(n):\n    return n + n\n"})
    assert graded["ada"]["score"] == graded["ada"]["max_score"]
    assert "mine" in {row["group"] for row in table(graded.folder / "cases.csv")}
