"""Measure how much wrong work gets a fix, what the search costs, and whether any fix is false."""

import csv
import shutil
import subprocess
from pathlib import Path

import yaml

from benchmarks import workload
from benchmarks.rivals import grader
from benchmarks.workload import ROOT


def _wrong(folder: Path, out: Path, *options: object) -> tuple[set[str], float]:
    """The students short of full marks, and the CPU seconds of the grader and its workers."""
    timing = grader("grade", folder, "--out", out, *options, cwd=folder.parent)
    with open(out / "scores.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    wrong = {row["student"] for row in rows if row["score"] != row["max_score"]}
    return wrong, timing.cpu_seconds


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
        f"{len(whole)} of {len(wrong)} wrong ones mended ({len(whole) / max(1, len(wrong)):.0%}), "
        f"and {len(patches) - len(whole)} more in part; {len(false)} false; "
        f"{(with_fixes - without) / max(1, len(wrong)):.2f} s of CPU each, "
        f"{with_fixes - without:.1f} s in all"
    )


def write_task(task: Path, home: Path) -> Path:
    """Lay out a file of `corpus/first_year` as an exercise, and return the folder of its class."""
    about = yaml.safe_load(task.read_text("utf-8"))
    config = {"reference": "solution.py", "fixtures": "fixtures", **about.get("config", {})}
    rules = {"forbid": about["forbid"]} if "forbid" in about else {}
    files = {
        "solution.py": about["reference"],
        "fixtures/shown.yaml": yaml.safe_dump({"cases": about["shown"], **rules}),
        "fixtures/hidden.yaml": yaml.safe_dump({"cases": about["hidden"], "hidden": True, **rules}),
    }
    if "hooks" in about:
        config["hooks"], files["hooks.py"] = "hooks.py", about["hooks"]
    files["config.yaml"] = yaml.safe_dump(config)
    for kind in ("right", "wrong"):
        files |= {f"class/{kind}{n:02}.py": code for n, code in enumerate(about[kind], 1)}
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
    return home / "class"


def measure(home: Path, size: int) -> None:
    for name in ("fresh", "held_out"):
        folder = home / f"fixes-{name}"
        folder.mkdir()
        for path in workload.spread(sorted((ROOT / "corpus" / name / "wrong").rglob("*.py")), size):
            (folder / f"{path.parent.name}-{path.name}").write_bytes(path.read_bytes())
        with_class = shutil.copytree(folder, home / f"fixes-{name}-class")
        for path in sorted((ROOT / "corpus" / "tuning" / "right").glob("*.py"))[::2]:
            shutil.copy(path, with_class / f"right-{path.name}")
        print(f"{name}, with only the reference: {of_class(folder)}")
        print(f"{name}, with 20 right classmates: {of_class(with_class)}")
    for task in sorted((ROOT / "corpus" / "first_year").glob("*.yaml")):
        folder = write_task(task, home / task.stem)
        print(f"{task.stem}: {of_class(folder, '--config', folder.parent / 'config.yaml')}")
