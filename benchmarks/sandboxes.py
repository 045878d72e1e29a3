"""Time the WebAssembly sandbox against the Linux one, on the shipped fixtures or on a test file."""

import shutil
from pathlib import Path

from benchmarks import workload
from benchmarks.rivals import Timing, grader
from grader.runner import packages
from grader.runner.sandboxes import linux, wasm
from grader.runner.sandboxes.wasm import building

_STOCK = workload.ROOT / "examples/stock"
_SOLUTIONS = ("solution.py", "class/ada.py", "class/bo.py")
"""The last is wrong, so a third of the class is, as in the other workloads."""
_TWO_MORE_TESTS = """

import unittest


class Shelves(unittest.TestCase):
    def test_starts_empty(self):
        self.assertEqual(dict(Stock().counts), {})

    def test_bad_line(self):
        self.assertRaises(ValueError, parse_line, "tea,many")
"""
"""The example has five that are graded."""


def measure(home: Path, size: int) -> None:
    folder = workload.write_class(home / "class", size)
    _compare(f"{size:,} submissions, shipped fixtures", folder, workload.ROOT, ())


def with_test_file(home: Path, size: int) -> None:
    course, folder = shutil.copytree(_STOCK, home / "course"), home / "class"
    with (course / "test_stock.py").open("a") as file:
        file.write(_TWO_MORE_TESTS)
    grader("init", home / "week", "--reference=solution.py", "--tests=test_stock.py", cwd=course)
    folder.mkdir()
    for number in range(size):
        source = (_STOCK / _SOLUTIONS[number % len(_SOLUTIONS)]).read_text()
        (folder / f"s{number:05}.py").write_text(f"{source}\nSTUDENT = {number}\n")
    _compare(f"{size:,} submissions, 7 tests from a test file", folder, home / "week", ("pytest",))


def _compare(title: str, folder: Path, config: Path, needed: tuple[str, ...]) -> None:
    """Grade the class in `folder` in each sandbox, once the guest for these packages is built."""
    if reason := linux.obstacle() or wasm.obstacle():
        print(f"The sandboxes cannot be compared: {reason}")
        return
    building.ready(packages.locate(needed))

    def grade(sandbox: str) -> tuple[Timing, bytes]:
        out = folder.with_name(f"{sandbox}-results")
        options = ("--sandbox", sandbox, "--out", out, "--fresh", "--no-fixes")
        timing = grader("grade", folder, "--config", config, *options, cwd=folder.parent)
        return timing, (out / "scores.csv").read_bytes()

    (before, expected), (guest, scores), (after, _) = map(grade, ("linux", "wasm", "linux"))
    ratio = 2 * guest.seconds / (before.seconds + after.seconds)
    cpu_ratio = 2 * guest.cpu_seconds / (before.cpu_seconds + after.cpu_seconds)
    print(
        f"{title}: wasm {guest.seconds:.1f} s, linux {before.seconds:.1f} s and "
        f"{after.seconds:.1f} s, {ratio:.1f} times, or {cpu_ratio:.1f} in CPU time; "
        f"scores.csv {'is the same' if scores == expected else 'differs'}"
    )
