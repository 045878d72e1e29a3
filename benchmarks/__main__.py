"""Run the benchmark and print its figures."""

import argparse
import platform
import shutil
import statistics
import tempfile
from pathlib import Path

from benchmarks import agreement, fixes, naming, rivals, sandboxes, workload
from benchmarks.rivals import Timing, grader
from grader.parallel import cores

PARTS = ("rivals", "shipped", "scale", "start", "sandboxes", "wasm", "naming", "fixes")


def _grade(folder: Path, config: Path, cold: bool = True) -> Timing:
    """Without the search for fixes, which no rival does. The `fixes` part measures that."""
    out = Path(f"{folder}-results")
    if cold:
        shutil.rmtree(out, ignore_errors=True)
    return grader(
        "grade", folder, "--config", config, "--out", out, "--no-fixes", cwd=folder.parent
    )


def _regrade(folder: Path, config: Path, first_seconds: float) -> None:
    times = []
    for length in (3, 4, 5):
        (folder / "s00001.py").write_text(
            f"def find(board, word):\n    return len(word) > {length}"
        )
        times.append(_grade(folder, config, cold=False).seconds)
    again = statistics.median(times)
    print(
        f"  regrade after one change: {again:.2f} s, {again / first_seconds:.2f} of the first run"
    )


def against_rivals(home: Path, size: int, config: Path, tools: Path) -> None:
    """We run before and after each rival, so that a machine whose speed drifts favours neither."""
    folder = workload.write_class(home / "class", size)
    ours, theirs = [_grade(folder, config).seconds], {}
    expected = rivals.our_verdicts(Path(f"{folder}-results"))
    for rival in (rivals.bare_loop, rivals.pedal, rivals.pytest_loop):
        theirs[rival.__name__], verdicts = rival(tools, folder, workload.cases())
        if differing := [s for s in expected if verdicts.get(s) != expected[s]]:
            raise SystemExit(f"{rival.__name__} disagrees on {len(differing)}: {differing[:9]}")
        ours.append(_grade(folder, config).seconds)
    usual = statistics.median(ours)
    print(f"{size:,} submissions, 40 cases; all verdicts agree")
    print(f"  grader: {usual:.2f} s (median of {', '.join(f'{each:.2f}' for each in ours)})")
    for name, seconds in theirs.items():
        print(f"  {name}: {seconds:.2f} s, {seconds / usual:.2f} times ours")
    _regrade(folder, config, usual)


def with_shipped_fixtures(home: Path, size: int) -> None:
    folder = workload.write_class(home / "hanging", size, hanging=True)
    config = workload.ROOT / "config.yaml"
    seconds = _grade(folder, config).seconds
    print(f"{size:,} submissions, shipped fixtures, 1% hanging: {seconds:.1f} s")
    _regrade(folder, config, seconds)


def at_scale(home: Path, size: int, configs: dict[str, Path]) -> None:
    few, many = (workload.write_class(home / f"scale-{n}", n) for n in (size, 10 * size))
    for label, config in configs.items():
        before, large, after = (_grade(folder, config) for folder in (few, many, few))
        small = (before.seconds + after.seconds) / 2
        print(
            f"{10 * size:,} against {size:,} submissions, {label}: {large.seconds:.1f} s against "
            f"{small:.1f} s, {large.seconds / small:.1f} times; peak {large.peak_megabytes:.0f} MB"
        )


def starting_up(home: Path) -> None:
    for arguments in (("--help",), ("check", workload.ROOT / "examples/class/dara/boggle.py")):
        seconds = statistics.median(grader(*arguments, cwd=home).seconds for _ in range(5))
        print(f"grader {arguments[0]}: {seconds:.2f} s (median of 5)")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--rivals", type=Path, help="the bin folder with pedal and pytest")
    parser.add_argument("--size", type=int, default=1000, help="submissions in a class")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    if "rivals" in options.only and not options.rivals:
        parser.error("give --rivals, or leave that part out with --only")
    print(
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{cores()} cores"
    )
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        forty = workload.write_exercise(home / "exercise", workload.cases())
        if "rivals" in options.only:
            against_rivals(home, options.size, forty, options.rivals.absolute())
        if "shipped" in options.only:
            with_shipped_fixtures(home, options.size)
        if "scale" in options.only:
            at_scale(
                home,
                options.size,
                {"40 cases": forty, "shipped fixtures": workload.ROOT / "config.yaml"},
            )
        if "start" in options.only:
            starting_up(home)
        if "sandboxes" in options.only:
            sandboxes.measure(home, options.size)
        if "wasm" in options.only:
            agreement.measure(home)
        if "naming" in options.only:
            naming.measure(home)
        if "fixes" in options.only:
            fixes.measure(home)


if __name__ == "__main__":
    main()
