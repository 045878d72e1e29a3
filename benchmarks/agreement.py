"""Measure whether the two sandboxes give the same verdicts on the whole corpus."""

import csv
from collections import defaultdict
from pathlib import Path

from benchmarks.rivals import grader
from benchmarks.workload import ROOT, spread
from grader.runner.sandboxes import linux, wasm


def _graded(folder: Path, sandbox: str) -> dict[str, list[str]]:
    """Each student's status, score and named mistake, and then each case's verdict."""
    out = Path(f"{folder}-{sandbox}")
    grader("grade", folder, "--out", out, "--no-fixes", "--sandbox", sandbox, cwd=folder.parent)
    found: dict[str, list[str]] = defaultdict(list)
    for table, columns in (("scores", ("status", "score", "mistake")), ("cases", ("verdict",))):
        with open(out / f"{table}.csv", encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                found[row["student"]] += [row[column] for column in columns]
    return found


def measure(home: Path, size: int) -> None:
    if reason := linux.obstacle() or wasm.obstacle():
        print(f"The sandboxes' verdicts were not compared: {reason}")
        return
    folder = home / "agreement"
    folder.mkdir()
    for path in spread(sorted((ROOT / "corpus").rglob("*.py")), size):
        name = "-".join(path.relative_to(ROOT / "corpus").parts)
        (folder / name).write_bytes(path.read_bytes())
    expected, found = _graded(folder, "linux"), _graded(folder, "wasm")
    differing = [student for student in expected if found[student] != expected[student]]
    print(
        f"the corpus: {len(expected) - len(differing)} of {len(expected)} programs have the same "
        "score, mistake and verdicts in both sandboxes"
    )
    for student in differing:
        print(f"  {student}: linux {expected[student][:3]}, wasm {found[student][:3]}")
