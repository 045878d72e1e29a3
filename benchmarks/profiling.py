"""Split the CPU time of a run, by grading classes that each ask one more thing of the grader."""

import shutil
import sys
from pathlib import Path

from benchmarks import rivals, workload
from benchmarks.rivals import timed

# The real command, and then the CPU seconds of its own process, without those that it started.
_GRADE = """
import sys, time
from grader.cli import main
code = main(sys.argv[1:])
print(time.process_time())
sys.exit(code)
"""
_ROUNDS = 3


def _cpu(folder: Path, config: Path) -> tuple[float, float]:
    """The CPU seconds of the grader's own process, and of those that run students' code."""
    out = folder.parent / "results"
    shutil.rmtree(out, ignore_errors=True)
    options = ("--config", config, "--out", out, "--no-fixes")
    timing = timed(sys.executable, "-c", _GRADE, "grade", folder, *options, cwd=folder.parent)
    own = float(timing.output.splitlines()[-1])
    return own, timing.cpu_seconds - own


def measure(home: Path, size: int) -> None:
    cases = workload.cases()
    # One case of each answer, since the grader distrusts an exercise that a constant passes.
    two = workload.write_exercise(home / "two", list({case[2]: case for case in cases}.values()))
    forty = workload.write_exercise(home / "forty", cases)
    one = workload.write_class(home / "one", 1, all_right=True)
    right = workload.write_class(home / "right", size, all_right=True)
    mixed = workload.write_class(home / "mixed", size)
    runs = {
        "one right submission, 2 cases": (one, two),
        f"{size:,} right submissions, 2 cases": (right, two),
        f"{size:,} right submissions, 40 cases": (right, forty),
        f"{size:,} submissions, a third wrong, 40 cases": (mixed, forty),
    }
    # The runs take turns and the quickest counts, because a machine's speed drifts.
    rounds = [{name: _cpu(*run) for name, run in runs.items()} for _ in range(_ROUNDS)]
    print(f"CPU in the grader's own process and in the confined ones (least of {_ROUNDS})")
    for name in runs:
        own, confined = min((each[name] for each in rounds), key=sum)
        print(f"  {name}: {own:.1f} s and {confined:.1f} s")
    bare = min(rivals.bare_loop(Path(sys.executable).parent, mixed, cases)[0] for _ in rounds)
    print(f"  the last class in a bare loop: {bare:.1f} s")
