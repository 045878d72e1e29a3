"""Measure how often the corpus's mistakes are named, and how often the name is wrong."""

import csv
from pathlib import Path

from benchmarks.rivals import grader
from benchmarks.workload import ROOT, spread


def _graded(home: Path, samples: Path, size: int) -> list[tuple[str, dict[str, str]]]:
    """Each sample's label, which is its folder's name, and its row of scores.csv."""
    folder, out = home / samples.name, home / f"{samples.name}-results"
    folder.mkdir()
    for path in spread(sorted(samples.rglob("*.py")), size):
        (folder / f"{path.parent.name} {path.name}").write_bytes(path.read_bytes())
    grader("grade", folder, "--out", out, "--no-fixes", cwd=home)
    with open(out / "scores.csv", encoding="utf-8", newline="") as file:
        return [(row["student"].split()[0], row) for row in csv.DictReader(file)]


def measure(home: Path, size: int) -> None:
    for samples in sorted(wrong.parent for wrong in ROOT.glob("corpus/*/wrong")):
        rows = _graded(home, samples, size)
        right = [row for label, row in rows if label == "right"]
        wrong = [(label, row["mistake"].split(";")) for label, row in rows if label != "right"]
        known = [label in named for label, named in wrong if label != "other"]
        misnamed = sum(any(named) and label not in named for label, named in wrong)
        others = [any(named) for label, named in wrong if label == "other"]
        faulted = sum(row["score"] != "100" or bool(row["mistake"]) for row in right)
        print(
            f"{samples.name}: {sum(known)} of {len(known)} known mistakes named; {misnamed} of "
            f"{len(wrong)} wrong ones misnamed; {faulted} of {len(right)} right ones faulted"
        )
        if others:
            print(
                f"  of those misnamed, slips outside the catalogue: {sum(others)} of "
                f"{len(others)} ({sum(others) / len(others):.0%})"
            )
