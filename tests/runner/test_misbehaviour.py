"""Misbehaviour costs only that student, and only those cases."""

import subprocess
import sys
from dataclasses import replace

import pytest

from grader.protocol import steps
from grader.protocol.budget import Budget
from grader.protocol.job import Ending, Job, Limits
from grader.runner import sandboxes, supervisor
from grader.runner.local import Runner
from grader.runner.sandboxes.wasm import building
from tests.sandboxes import BOTH, also_in_wasm, in_linux_and_also_wasm, in_wasm
from tests.support import (
    RIGHT,
    SHARED_SEEN,
    boggle,
    doing,
    grade,
    patched,
    process,
    snapshot,
    thorough,
    write,
)

ACTS = {
    "loops": ("while True: pass", "timeout"),
    "swallows": ("while True:\n    try:\n        while True: pass\n    except: pass", "timeout"),
    "gives_up": ("try:\n    while True: pass\nexcept: return True", "timeout"),
    "in_c": ("import itertools; sum(itertools.repeat(1))", "timeout"),
    "deaf": (
        "import signal; signal.signal(signal.SIGPROF, signal.SIG_IGN)\nwhile True: pass",
        "timeout",
    ),
    "sleeps": ("import time; time.sleep(1000)", "timeout"),
    "dozes": ("import time\nwhile True: time.sleep(0.002)", "timeout"),
    "recurses": ("return find(board, word)", "error"),
    "exits": ("import sys; sys.exit(0)", "error"),
    "asks": ("input()", "error"),
    "dies": ("import os; os._exit(0)", "crashed"),
    "segfaults": ("import ctypes; ctypes.string_at(0)", "crashed"),
    "hogs": ("hoard = [bytes(1 << 26) for _ in range(12)]", "memory_limit"),
}
HARMLESS = {
    "floods": "print('x' * 3_000_000)",
    "raw": "import os, sys; os.write(1, b'\\xff' * 99999); sys.stdout.buffer.write(b'\\xff')",
    "own_file": "import io; print('x' * 99999); print(1); print(2, file=(f := io.StringIO()))\n"
    "assert f.getvalue() == '2\\n'",
    "surrogates": "print('\\ud800')",
    "debugs": "breakpoint(); import pdb; pdb.set_trace()",
}
LIMITS = "limits: {case_cpu_seconds: 0.15, submission_wait_seconds: 8}\n"
CLASS = {f"{name}.py": doing(body, "word == 'NOON'") for name, (body, _) in ACTS.items()}
CLASS |= {f"{name}.py": doing(body) for name, body in HARMLESS.items()} | {"zoe.py": RIGHT}
NO_POSIX = """
import os, signal, sys
for module, names in ((os, "fork killpg setsid"), (signal, "setitimer SIGPROF SIGKILL SIGALRM")):
    for name in names.split():
        delattr(module, name)
sys.modules["resource"] = sys.modules["fcntl"] = None
"""


def without_posix(has_proc=False):
    """The command. Workers are new interpreters, so the same things are taken from them too."""
    strip = f"{NO_POSIX}\nimport grader.runner.sandboxes.interpreters as p\n"
    return patched(f"{strip}p._HAS_PROC = {has_proc}\np._BOOT = {NO_POSIX!r} + p._BOOT")


@pytest.fixture(scope="module", params=BOTH)
def graded(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("acts")
    if request.param == "linux":
        return grade(boggle(folder, settings=LIMITS), CLASS, run=process)
    boggle(folder, settings=LIMITS.replace("0.15", "0.05"))  # Fuel lasts longer than real time.
    building.ready({})  # Or the run would say that it is building the guest.
    no_ctypes = {"segfaults.py": doing("import os; os.abort()", "word == 'NOON'")}
    return grade(
        folder, CLASS | no_ctypes, "--sandbox", "wasm", run=process, command=without_posix()
    )


@pytest.mark.parametrize("student", ACTS)
def test_only_that_case_fails(graded, student):
    assert graded.failures(student) == {"NOON": ACTS[student][1]}


@pytest.mark.parametrize("student", [*HARMLESS, "zoe"])
def test_nothing_else_is_harmed(graded, student):
    assert (graded[student]["score"], graded.ran.code, graded.ran.err) == ("100", 0, "")


@pytest.mark.parametrize("has_proc", [False, thorough(True)])
def test_the_portable_path_needs_no_fork_rlimits_or_signals(tmp_path, has_proc):
    boggle(tmp_path, settings=LIMITS)
    command = without_posix(has_proc)
    students = ("loops", "swallows", "in_c", "sleeps", "dies", "segfaults")
    files = {f"{name}.py": CLASS[f"{name}.py"] for name in (*students, "floods")}
    files["checks.py"] = "import os\n" + doing("assert not hasattr(os, 'fork')")
    write(tmp_path / "class", files)
    refused = process(tmp_path, "grade", "class", "--sandbox", "linux", command=command)
    assert refused.code == 2 and "fork" in refused.err and not (tmp_path / "results").exists()
    graded = grade(tmp_path, {}, "--unconfined", run=process, command=command)
    assert {s: graded.failures(s) for s in students} == {s: {"NOON": ACTS[s][1]} for s in students}
    assert graded["checks"]["score"] == graded["floods"]["score"] == "100"
    assert '"memory_limit": false' in (graded.folder / "run.json").read_text()


@pytest.mark.slow
@pytest.mark.thorough
def test_many_early_hangs_do_not_cost_the_later_cases(tmp_path):
    graded = grade(tmp_path, {"ada.py": doing(ACTS["swallows"][0], "word == 'AB'")})
    rows = graded.cases("ada")
    assert 80 < sum(row["verdict"] == "timeout" for row in rows) < 100
    assert all(row["verdict"] == "passed" for row in rows if row["group"] in ("basics", "seen"))


@pytest.mark.parametrize(
    ("act", "sandbox"),
    [
        *((act, "linux") for act in ("loops", "in_c", "sleeps")),
        also_in_wasm("loops", "wasm"),
        in_wasm("sleeps", "wasm"),
    ],
)
def test_hanging_on_every_case_is_charged_no_more_than_the_budget(act, sandbox, monkeypatch):
    budgets = []
    monkeypatch.setattr(
        supervisor, "Budget", lambda limits: budgets.append(Budget(limits)) or budgets[-1]
    )
    seconds = 0.8 if sandbox == "linux" else 0.3  # A second of fuel lasts several real ones.
    limits = replace(
        Limits(), submission_cpu_seconds=seconds, submission_wait_seconds=2.5 * seconds
    )
    job = Job(
        {"a.py": doing(ACTS[act][0]).encode()},
        ("find",),
        "",
        (steps.encode([steps.Call("find", (0, 0))]),) * 60,
        limits,
    )
    runner = Runner(sandboxes.choose(False, sandbox))
    endings = {seen.ending for seen in runner.run(job).transcripts}
    runner.close()
    assert endings == {Ending.TIMEOUT}
    assert -0.25 * limits.submission_cpu_seconds < budgets[0].left <= 0


@in_linux_and_also_wasm
@pytest.mark.parametrize(("free", "passes"), [(0.1, True), (0, False)])
def test_more_cases_do_not_fail_a_solution_that_is_merely_slow(tmp_path, free, passes, sandbox):
    spin = "import time\nend = time.process_time() + 0.03\nwhile time.process_time() < end: pass"
    limits = f"limits: {{submission_cpu_seconds: 0.6, free_cpu_seconds: {free}}}"
    graded = grade(
        boggle(tmp_path, {"g": "generate: {count: 30}"}, limits),
        {"ada.py": doing(spin)},
        "--sandbox",
        sandbox,
    )
    assert (graded["ada"]["score"] == "10") == passes


@pytest.mark.slow
def test_results_are_the_same_for_any_jobs_and_on_a_busy_machine(tmp_path):
    files = {
        "right.py": RIGHT,
        "wrong.py": SHARED_SEEN,
        "dice.py": "import random\ndef find(b, w): return random.random() < 0.5",
        "hashes.py": "def find(b, w): return list({w + str(n) for n in range(9)})[0][-1] < '5'",
        "address.py": "def find(b, w): raise ValueError(object(), find)",
        "slow.py": doing("sum(range(2_000_000))"),
        "hangs.py": CLASS["loops.py"],
    }
    boggle(tmp_path, settings="limits: {case_cpu_seconds: 0.3}")
    first = snapshot(grade(tmp_path, files, "--jobs", 1).folder, without=["grader-cache.sqlite"])
    spin = "import time\nend = time.time() + 60\nwhile time.time() < end: pass"
    hogs = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(3)]
    try:
        second = grade(tmp_path, {}, "--jobs", 7, "--fresh", run=process)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert snapshot(second.folder, without=["grader-cache.sqlite"]) == first
    assert second["slow"]["score"] == "100"
    assert b"0x" not in first["cases.csv"]
