"""Measure how much wrong work gets a fix, what the search costs, and whether any fix is false."""

import csv
import resource
import subprocess
from pathlib import Path

from benchmarks.rivals import grader
from benchmarks.workload import ROOT


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _wrong(folder: Path, out: Path, *options: object) -> tuple[set[str], float]:
    """The students short of full marks, and the CPU seconds of the grader and its workers."""
    started = _cpu_seconds()
    grader("grade", folder, "--out", out, *options, cwd=folder.parent)
    with open(out / "scores.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    wrong = {row["student"] for row in rows if row["score"] != row["max_score"]}
    return wrong, _cpu_seconds() - started


def of_class(folder: Path, *options: object) -> str:
    """Grades the folder's files with and without fixes, applies the patches, and grades again."""
    wrong, without = _wrong(folder, Path(f"{folder}-plain"), "--no-fixes", *options)
    _, with_fixes = _wrong(folder, Path(f"{folder}-results"), *options)
    patches = sorted(Path(f"{folder}-results/fixes").glob("*.patch"))
    whole = [path for path in patches if b"every case passes" in path.read_bytes().split(b"\n")[0]]
    mended = Path(f"{folder}-mended")
    mended.mkdir()
    for path in whole:
        name = f"{path.stem}.py"
        subprocess.run(["patch", "-s", "-o", mended / name, folder / name, path], check=True)
    false = _wrong(mended, Path(f"{mended}-results"), "--no-fixes", *options)[0] if whole else ()
    return (
        f"{len(whole)} of {len(wrong)} wrong ones mended, and {len(patches) - len(whole)} more in "
        f"part; {len(false)} false; {(with_fixes - without) / max(1, len(wrong)):.2f} s of CPU each"
    )


def measure(home: Path) -> None:
    for samples in sorted(path for path in (ROOT / "corpus").iterdir() if path.is_dir()):
        folder = home / f"fixes-{samples.name}"
        folder.mkdir()
        for path in (samples / "wrong").rglob("*.py"):
            (folder / f"{path.parent.name}-{path.name}").write_bytes(path.read_bytes())
        if any(folder.iterdir()):
            print(f"{samples.name}: {of_class(folder)}")
