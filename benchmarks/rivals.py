"""Grade a class in each of the ways compared. Each gives a string of 1s and 0s per student."""

import csv
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from benchmarks.workload import Case

Verdicts = dict[str, str]
_PEDAL = """
import sys
from pedal import *
marks = [not assert_equal(call("find", board, word), answer) for board, word, answer in CASES]
print(get_submission().main_file, "".join("01"[mark] for mark in marks), file=sys.stderr)
"""
_PYTEST = """
import copy, os, runpy, pytest
find = runpy.run_path(os.environ["SUBMISSION"])["find"]

@pytest.mark.parametrize("board, word, answer", CASES)
def test_find(board, word, answer):
    assert find(copy.deepcopy(board), word) == answer
"""
_BARE = """
import contextlib, io, pathlib, runpy, sys
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.py")):
    marks = ""
    with contextlib.redirect_stdout(io.StringIO()):
        find = runpy.run_path(str(path))["find"]
        for board, word, answer in CASES:
            try:
                marks += "01"[find([row[:] for row in board], word) == answer]
            except Exception:
                marks += "0"
    print(path, marks)
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    """Of the command and all its children."""
    peak_megabytes: float
    """Of the largest single process."""
    output: str


def timed(
    *command: object,
    cwd: Path,
    environment: dict[str, str] | None = None,
    codes: tuple[int, ...] = (0,),
) -> Timing:
    start = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | (environment or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in codes:
        raise SystemExit(f"{command} failed:\n{output[-2000:]}")
    seconds, cpu_seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return Timing(seconds, cpu_seconds, usage.ru_maxrss / 1024, output)


def grader(*arguments: object, cwd: Path) -> Timing:
    return timed(Path(sys.executable).with_name("grader"), *arguments, cwd=cwd)


def our_verdicts(results: Path) -> Verdicts:
    verdicts: Verdicts = defaultdict(str)
    with open(results / "cases.csv", newline="") as file:
        for row in csv.DictReader(file):
            verdicts[row["student"]] += "01"[row["verdict"] == "passed"]
    return verdicts


def _script(folder: Path, name: str, body: str, cases: list[Case]) -> Path:
    path = folder.parent / name
    path.write_text(f"CASES = {cases!r}\n{body}")
    return path


def _printed(timing: Timing) -> tuple[float, Verdicts]:
    return timing.seconds, dict(re.findall(r"(s\d+)\.py ([01]+)", timing.output))


def pedal(tools: Path, folder: Path, cases: list[Case]) -> tuple[float, Verdicts]:
    script = _script(folder, "on_run.py", _PEDAL, cases)
    options = ("--threaded", "--skip_tifa", "--environment", "standard")
    return _printed(timed(tools / "pedal", "grade", script, folder, *options, cwd=folder.parent))


def pytest_loop(tools: Path, folder: Path, cases: list[Case]) -> tuple[float, Verdicts]:
    script = _script(folder, "test_find.py", _PYTEST, cases)
    seconds, verdicts = 0.0, {}
    for path in sorted(folder.glob("*.py")):
        command = (tools / "pytest", "-q", "--tb=no", "-rN", "-p", "no:cacheprovider", script)
        timing = timed(
            *command, cwd=folder.parent, environment={"SUBMISSION": str(path)}, codes=(0, 1)
        )
        seconds += timing.seconds
        verdicts[path.stem] = timing.output.split()[0].replace(".", "1").replace("F", "0")
    return seconds, verdicts


def bare_loop(tools: Path, folder: Path, cases: list[Case]) -> tuple[float, Verdicts]:
    script = _script(folder, "bare.py", _BARE, cases)
    return _printed(timed(tools / "python", script, folder, cwd=folder.parent))
