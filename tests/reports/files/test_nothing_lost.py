"""Interruptions, killed workers, full disks and other people's files."""

import contextlib
import json
import os
import resource
import signal
import subprocess

import pytest

from tests.sandboxes import in_linux_and_also_wasm, in_wasm
from tests.support import (
    COMMAND,
    CONSTANT,
    RIGHT,
    Graded,
    Ran,
    alive,
    boggle,
    busy_host,
    busy_student,
    children,
    cli,
    doing,
    grade,
    heed_ctrl_c,
    patched,
    process,
    snapshot,
    table,
    wait_for,
    write,
)

SLOW = doing(
    "import time\nend = time.process_time() + 0.7\nwhile time.process_time() < end: pass",
    "word == 'NOON'",
)
NOT_CACHE = ["grader-cache.sqlite", "grader-cache.sqlite-wal"]


@contextlib.contextmanager
def running(folder, *options):
    command = [*COMMAND, "grade", "class", "--jobs", "1", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, preexec_fn=heed_ctrl_c, **pipes) as run:
        try:
            yield run
        finally:
            run.kill()


def busy(run, sandbox, besides=()):
    """The worker and the student's process, which in WebAssembly are both the host."""
    if sandbox != "wasm":
        return wait_for(lambda: busy_student(run.pid, besides))
    return (wait_for(lambda: busy_host(run.pid, besides)),) * 2


def finished(run, folder):
    out, err = run.communicate()
    return Graded(Ran(run.returncode, out, err), folder / "results")


@pytest.mark.parametrize("sandbox", ["linux", "none", in_wasm("wasm")])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_stopping_leaves_the_old_results_and_no_process(tmp_path, number, sandbox):
    options = ["--unconfined"] if sandbox == "none" else ["--sandbox", sandbox]
    boggle(tmp_path, settings="limits: {case_cpu_seconds: 100, submission_cpu_seconds: 900}")
    before = snapshot(grade(tmp_path, {"ada.py": RIGHT}, *options).folder, NOT_CACHE)
    write(tmp_path, {"class/bo.py": doing("import itertools; sum(itertools.repeat(1))")})
    with running(tmp_path, *options) as run:
        pids = [*busy(run, sandbox), *children(run.pid)]
        run.send_signal(number)
        _, err = run.communicate()
    wait_for(lambda: not any(map(alive, pids)))
    assert "Traceback" not in err
    assert run.returncode == (130 if number == signal.SIGINT else -9)
    assert snapshot(tmp_path / "results", NOT_CACHE) == before


@in_linux_and_also_wasm
def test_an_interrupted_submission_is_graded_by_the_next_run(exercise, sandbox):
    write(exercise, {"class/ada.py": SLOW})
    with running(exercise, "--sandbox", sandbox) as run:
        busy(run, sandbox)
        run.send_signal(signal.SIGINT)
        assert run.wait() == 130
    assert grade(exercise, {}, "--sandbox", sandbox)["ada"]["score"] == "100"


@pytest.mark.parametrize(("sandbox", "victim"), [("linux", 0), ("linux", 1), in_wasm("wasm", 0)])
def test_a_killed_worker_is_replaced(exercise, sandbox, victim):
    write(exercise, {"class/ada.py": SLOW})
    with running(exercise, "--sandbox", sandbox) as run:
        os.kill(busy(run, sandbox)[victim], signal.SIGKILL)
        graded = finished(run, exercise)
    assert (graded.ran.code, graded["ada"]["score"]) == (0, "100")


@in_linux_and_also_wasm
def test_a_second_failure_is_a_grader_error_and_never_a_zero(exercise, sandbox):
    write(exercise, {"class/ada.py": SLOW, "class/bo.py": RIGHT})
    with running(exercise, "--sandbox", sandbox) as run:
        killed = []
        for _ in range(2):
            worker, child = busy(run, sandbox, killed)
            os.kill(worker, signal.SIGKILL)
            killed.append(child)
        graded = finished(run, exercise)
    assert (graded.ran.code, graded["ada"]["status"]) == (1, "grader_error")
    assert graded.scores() == {"ada": "", "bo": "100"}
    cli(exercise, "export", "results", "--output", "out.csv", "--zero-missing")
    assert table(exercise / "out.csv")[0]["score"] == ""
    assert grade(exercise, {}, "--sandbox", sandbox)["ada"]["score"] == "100"


def test_a_failed_write_leaves_the_old_results(exercise):
    before = snapshot(grade(exercise, {"ada.py": RIGHT}).folder, NOT_CACHE)
    write(exercise, {"class/ada.py": CONSTANT})
    limit = resource.RLIMIT_FSIZE, (7000, 7000)  # Room for a student's page, but not the report.
    ran = process(exercise, "grade", "class", preexec_fn=lambda: resource.setrlimit(*limit))
    assert ran.code == 2 and ran.err.startswith("Cannot write to results")
    assert snapshot(exercise / "results", NOT_CACHE) == before


def test_a_mixed_set_is_detected_and_the_next_run_mends_it(exercise):
    grade(exercise, {"ada.py": RIGHT})
    write(exercise, {"class/ada.py": CONSTANT})
    dying = (
        "import os\nmove = os.replace\n"
        "os.replace = lambda a, b: os._exit(9) if str(b).endswith('scores.csv') else move(a, b)"
    )
    assert process(exercise, "grade", "class", command=patched(dying)).code == 9
    ran = cli(exercise, "export", "results", "--output", "out.csv")
    assert ran.code == 2 and "does not match run.json" in ran.err
    graded = grade(exercise)
    assert graded["ada"]["score"] == "0"
    assert (
        not list(graded.folder.rglob("*kept*")) and not (graded.folder / ".grader-staging").exists()
    )


def test_old_pages_go_and_other_files_stay(exercise):
    results = grade(exercise, {"ada.py": RIGHT, "bo.py": RIGHT}).folder
    (exercise / "class/bo.py").unlink()
    mine = {"notes.txt": "mine", "feedback/letter.html": "mine", "scores.csv": "edited"}
    write(results, mine)
    record = json.loads((results / "run.json").read_text())
    record["files"]["../config.yaml"] = record["files"]["notes.txt"] = "0"
    write(results, {"run.json": json.dumps(record)})
    graded = grade(exercise)
    assert sorted(os.listdir(results / "feedback")) == ["ada.html", "letter.html"]
    assert (results / "notes.txt").read_text() == "mine"
    assert (results / "scores.kept-1.csv").read_text() == "edited"
    assert "scores.kept-1.csv" in graded.ran.out


@pytest.mark.parametrize("out", ["mine", "class", "class/ada", "class/ada/out", "config.yaml"])
def test_an_out_folder_that_is_in_use_is_refused(exercise, out):
    before = snapshot(write(exercise, {"class/ada/a.py": RIGHT, "mine/scores.csv": "mine"}))
    assert cli(exercise, "grade", "class", "--out", out).code == 2
    assert snapshot(exercise) == before


def test_results_beside_the_submissions_are_not_a_student(exercise):
    write(exercise, {"class/ada.py": RIGHT})
    for _ in range(2):
        assert cli(exercise / "class", "grade", ".", "--config", "..").code == 0
    assert [row["student"] for row in table(exercise / "class/results/scores.csv")] == ["ada"]


def test_links_pipes_and_huge_files_are_refused_for_that_student(exercise):
    folder = write(exercise / "class", {"ada.py": RIGHT, "huge.py": RIGHT, "inner/a.py": RIGHT})
    os.truncate(folder / "huge.py", 1 << 33)
    os.mkfifo(folder / "pipe.py")
    (folder / "link.py").symlink_to("../reference/boggle.py")
    (folder / "tree").symlink_to("../reference")
    (folder / "inner/boggle.py").symlink_to("../../reference/boggle.py")
    graded = grade(exercise)
    reasons = {"huge": "larger than 1 MB", "pipe": "not an ordinary file"}
    reasons |= dict.fromkeys(["link", "tree", "inner"], "symbolic link")
    assert graded.scores() == {"ada": "100"} | dict.fromkeys(reasons, "")
    assert all(
        words in graded[s]["notes"] and graded[s]["status"] == "unreadable"
        for s, words in reasons.items()
    )


def test_students_text_stays_text(exercise):
    files = {
        "=1+1.py": RIGHT,
        "@x;=2.py": RIGHT,
        "\x1b[2Jesc.py": "import \x1b",
        "CON.py": RIGHT,
        "Ada.py": RIGHT,
        "ada.py": "def find(b, w): raise type('=cmd', (Exception,), {})('\\x1b]0;x\\a\\r\\ud800')",
    }
    graded = grade(exercise, files)
    cli(exercise, "export", "results", "--output", "out.csv")
    for path in (graded.folder / "scores.csv", graded.folder / "cases.csv", exercise / "out.csv"):
        assert not [
            cell for row in table(path) for cell in row.values() if cell.startswith(tuple("=+-@"))
        ]
    assert "'=1+1" in graded.rows and '"\'@x;=2"' in (graded.folder / "scores.csv").read_text()
    shown = graded.ran.out + cli(exercise, "check", "class/ada.py").out
    assert "\\x1b]0;x" in shown and all(line.isprintable() for line in shown.split("\n"))
    pages = os.listdir(graded.folder / "feedback")
    assert len({name.lower() for name in pages}) == 6 and "CON.html" not in pages
    assert all(name.isprintable() and name[0] not in "=@" for name in pages)


def test_export_refuses_after_a_kill_while_the_pages_are_moved(exercise):
    grade(exercise, {"ada.py": RIGHT})
    write(exercise, {"class/ada.py": CONSTANT})
    dying = (
        "import os\nmove = os.replace\n"
        "os.replace = lambda a, b: os._exit(9) if 'sources' in str(b) else move(a, b)"
    )
    assert process(exercise, "grade", "class", command=patched(dying)).code == 9
    ran = cli(exercise, "export", "results", "--output", "out.csv")
    assert ran.code == 2 and "Grade again" in ran.err and not (exercise / "out.csv").exists()


def test_a_run_that_drops_most_students_keeps_the_earlier_tables(exercise):
    grade(exercise, dict.fromkeys(["ada.py", "bo.py", "cy.py"], RIGHT))
    out = grade(exercise, path="class/ada.py").ran.out
    assert "2 of the last run's 3 students, so its tables were kept in results/kept-1" in out
    cli(exercise, "export", "results/kept-1", "--output", "out.csv")
    assert [row["score"] for row in table(exercise / "out.csv")] == ["100"] * 3
    assert "kept" not in grade(exercise).ran.out
