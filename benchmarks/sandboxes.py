"""Time the WebAssembly sandbox against the Linux one, on the shipped fixtures."""

from pathlib import Path

from benchmarks import workload
from benchmarks.rivals import grader
from grader.runner import packages
from grader.runner.sandboxes import linux, wasm
from grader.runner.sandboxes.wasm import building


def measure(home: Path, size: int) -> None:
    if reason := linux.obstacle() or wasm.obstacle():
        print(f"The sandboxes cannot be compared: {reason}")
        return
    building.ready(packages.locate(()))
    folder = workload.write_class(home / "sandboxes", size)

    def grade(sandbox: str) -> tuple[float, bytes]:
        out = home / f"{sandbox}-results"
        options = ("--sandbox", sandbox, "--out", out, "--fresh", "--no-fixes")
        timing = grader("grade", folder, "--config", workload.ROOT, *options, cwd=home)
        return timing.seconds, (out / "scores.csv").read_bytes()

    (before, expected), (seconds, scores), (after, _) = map(grade, ("linux", "wasm", "linux"))
    print(
        f"{size:,} submissions, shipped fixtures: wasm {seconds:.1f} s, linux {before:.1f} s and "
        f"{after:.1f} s, {2 * seconds / (before + after):.1f} times; "
        f"scores.csv {'is the same' if scores == expected else 'differs'}"
    )
