"""Time `fixtures suggest` against the first release, and check whom it accuses."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks import sorters
from benchmarks.rivals import Timing, timed
from benchmarks.workload import ROOT

FIRST_RELEASE = "b92f2ec"


def _unpack_release(folder: Path) -> bool:
    """Returns False where there is no git, or no history."""
    if not shutil.which("git"):
        return False
    archive = subprocess.run(["git", "-C", ROOT, "archive", FIRST_RELEASE], capture_output=True)
    if archive.returncode:
        return False
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return True


def _suggest(source: Path, exercise: Path) -> tuple[Timing, int]:
    """Runs the grader in `source`. Also returns how many students it says are wrong."""
    command = (sys.executable, "-m", "grader", "fixtures", "suggest", "class")
    timing = timed(*command, cwd=exercise, environment={"PYTHONPATH": str(source)})
    counted = re.search(r"(\d+) differed", timing.output)
    if not counted:
        raise SystemExit(f"suggest searched nothing:\n{timing.output}")
    return timing, int(counted[1])


def measure(home: Path, size: int) -> None:
    exercise, release = home / "sorters", home / "release"
    wrong = sorters.write(exercise, size)
    ours, caught = _suggest(ROOT, exercise)
    if caught != len(wrong) or not wrong.issuperset(re.findall(r"\bs\d{5}\b", ours.output)):
        raise SystemExit(f"suggest should catch {sorted(wrong)}, but said:\n{ours.output}")
    print(
        f"fixtures suggest on {size:,} solutions: {ours.cpu_seconds:.1f} s of CPU; it catches "
        f"{caught}, and {len(wrong)} are wrong"
    )
    if not _unpack_release(release):
        print("  the first release was skipped, because this copy has no git history")
        return
    theirs, caught = _suggest(release, exercise)
    print(
        f"  the first release: {theirs.cpu_seconds:.1f} s of CPU; it catches {caught}; "
        f"ours is {ours.cpu_seconds / theirs.cpu_seconds:.2f} of it"
    )
