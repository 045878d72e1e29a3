"""What a real worker observes of each step, and what the cache makes of a job."""

import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import pytest

from grader.protocol import steps
from grader.protocol.job import Ending, Job, Limits, Observation, Outcome, Source
from grader.protocol.kinds import Running
from grader.protocol.steps import Call
from grader.reports.wording import say
from grader.runner import cache, packages, sandboxes
from grader.runner.local import Runner
from grader.runner.sandboxes import interpreters

CODE = """\
import sys
print("top level")
def f(x, more=()):
    x.extend(more)
    return 1 / len(x)
def talk(lines):
    for _ in range(lines):
        print("out")
        print("err", file=sys.stderr)
    try:
        input("prompt")
    except EOFError:
        print("end")
"""


def job(*cases, code=CODE, limits=None, **report):
    inputs = tuple(steps.encode(case, **report) for case in cases)
    return Job({"a.py": code.encode()}, ("f",), "a.py", inputs, limits or Limits())


@pytest.fixture
def run():
    runner = Runner(sandboxes.choose(False))
    yield runner.run
    runner.close()


def test_keywords_arguments_and_an_exception_that_ends_the_case(run):
    case = [Call("f", ([1],)), Call("f", ([1],), {"more": [2]}), Call("f", ([],)), Call("f")]
    (seen,) = run(job(case, watch_arguments=True)).transcripts
    same, changed, failed = seen.observations
    assert (same, changed) == (Observation("1.0"), Observation("0.5", arguments="[[1,2],[2]]"))
    assert seen.ending is Ending.RAISED and failed.error_text == "division by zero"
    assert say(failed.error) == "a.py line 5: ZeroDivisionError: division by zero"
    assert run(job(case)).transcripts[0].observations[1] == Observation("0.5")


def test_a_job_without_traits_runs_the_same(run):
    first = job([Call("f", ([1],))])
    described, plain = run(first), run(replace(first, traits=False))
    assert described.source.fingerprint and not plain.source.fingerprint
    assert plain.transcripts == described.transcripts


def test_printed_is_standard_output_alone_and_whole(run):
    cases = [[Call("talk", (lines,))] for lines in (2, 9000, 20_000, 1)]
    outcome = run(job(*cases, limits=Limits(result_bytes=40_000), whole_output=True))
    short, long, too_long, after = (seen.observations[0] for seen in outcome.transcripts)
    assert (short.printed, short.cut) == ("out\nout\nend\n", False)
    assert short.screen == "out\nerr\nout\nerr\npromptend\n"
    assert (long.printed, len(long.screen), long.cut) == ("out\n" * 9000 + "end\n", 2000, True)
    assert too_long.printed.startswith("out\n" * 10_000)
    assert too_long.printed.split() != ["out"] * 10_000
    assert after.printed == "out\nend\n"
    assert short.roles == "ppppuuuuppppuuuuuuuuuupppp"
    unwatched = replace(short, printed="", roles="")
    assert run(job(cases[0])).transcripts[0].observations == (unwatched,)


def test_a_fault_is_the_cause_of_its_skipped_statement(run):
    outcome = run(job([Call("f")], code="\nfrom nowhere import f"))
    fault = outcome.fault
    assert (fault.kind, fault.details[0], fault.line) == (Running.MISSING_PACKAGE, "nowhere", 2)
    assert [note.cause for note in outcome.loading.notes] == [fault]


def test_the_portable_worker_needs_no_ctypes(monkeypatch):
    strip = (
        "import signal, sys; del signal.setitimer, signal.SIGPROF, signal.SIGKILL;"
        "sys.modules.update(ctypes=None, _ctypes=None, resource=None, fcntl=None);"
    )
    monkeypatch.setattr(interpreters, "_BOOT", strip + interpreters._BOOT)
    monkeypatch.setattr(interpreters, "can_fork", lambda: False)
    code = "def f(x):\n    if x:\n        import ctypes\n    return 7"
    outcome = Runner(sandboxes.choose(True)).run(
        job([Call("f", (0,))], [Call("f", (1,))], code=code)
    )
    works, lacks = (seen.observations[0] for seen in outcome.transcripts)
    assert (works.value, lacks.error.details[0]) == ("7", "ctypes")


CHANGES = {
    "files": {"a.py": b""},
    "functions": ("g",),
    "program": True,
    "given": {"words.txt": b""},
    "file_name": "b.py",
    "inputs": ("[]",),
    "limits": Limits(output_bytes=1),
    "packages": ("math",),
    "chosen_file": "a.py",
    "hidden": 1,
    "starter": "pass",
    "renamed": {"f": "g"},
}


@pytest.mark.parametrize("name", [field.name for field in fields(Job)])
def test_changing_any_field_of_a_job_runs_it_again(tmp_path, name):
    ran, first = [], job([Call("f")])
    second = replace(first, **{name: CHANGES.get(name, ("changed",))})
    stored = cache.Cache(tmp_path / "c", lambda j: ran.append(j) or Outcome(Source()), "", False)
    for each in (first, second, first, second):
        stored.run(each)
    stored.close()
    assert ran == [first, second]


def test_the_cache_gives_back_what_ran(tmp_path, run):
    cases = [[Call("f", ([],))], [Call("talk", (900,))], [Call("talk", (900,))]]
    wanted = job(*cases, code=CODE + "open('/nowhere')", whole_output=True)
    ran = [run(wanted)]
    stored = cache.Cache(tmp_path / "c", lambda _: ran.pop(), "", False)
    first, second = stored.run(wanted), stored.run(wanted)
    stored.close()
    assert first == second and second.loading.refused[0].kind is Running.REFUSED_READ
    assert second.transcripts[1] is second.transcripts[2]


def test_the_build_covers_all_that_the_worker_imports():
    code = (
        "import sys, grader.worker.standalone, grader.worker.linux.server\n"
        "for name, module in sys.modules.items():\n"
        "    if name.startswith('grader'): print(module.__file__)"
    )
    root = Path(cache.__file__).parents[2]
    found = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=root, text=True)
    imported = {Path(line) for line in found.splitlines()}
    assert root / "grader/common/notes.py" in imported and imported <= set(cache.code_files())


def test_only_the_requirements_that_apply_are_followed():
    requires = ["a>=1", "b[x]", "c; extra == 'x'", "d; python_version < '3'", "e (("]
    assert list(packages._needed(requires, "")) == [("a", ""), ("b", ""), ("b", "x")]
    assert ("c", "") in packages._needed(requires, "x")
