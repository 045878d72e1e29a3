"""Run the benchmark and print its figures."""

import argparse
import platform
import statistics
import tempfile
from pathlib import Path

from benchmarks import rivals, workload
from benchmarks.rivals import Timing, grader
from grader.parallel import cores

PARTS = ("rivals", "shipped", "scale", "start")


def _grade(home: Path, folder: Path, config: Path) -> Timing:
    return grader("grade", folder, "--config", config, "--out", f"{folder}-results", cwd=home)


def _regrade(home: Path, folder: Path, config: Path, first: Timing) -> None:
    (folder / "s00001.py").write_text("def find(board, word):\n    return len(word) > 4\n")
    again = _grade(home, folder, config).seconds
    print(
        f"  regrade after one change: {again:.2f} s, {again / first.seconds:.2f} of the first run"
    )


def against_rivals(home: Path, size: int, config: Path, tools: Path) -> None:
    folder = workload.write_class(home / "class", size)
    ours = _grade(home, folder, config)
    expected = rivals.our_verdicts(Path(f"{folder}-results"))
    print(f"{size:,} submissions, 40 cases\n  grader: {ours.seconds:.2f} s", flush=True)
    for rival in (rivals.bare_loop, rivals.pedal, rivals.pytest_loop):
        seconds, verdicts = rival(tools, folder, workload.cases())
        if differing := [
            student for student in expected if verdicts.get(student) != expected[student]
        ]:
            raise SystemExit(
                f"{rival.__name__} disagrees on {len(differing)} submissions: {differing[:9]}"
            )
        print(
            f"  {rival.__name__}: {seconds:.2f} s, {seconds / ours.seconds:.2f} times ours; "
            "all verdicts agree",
            flush=True,
        )
    _regrade(home, folder, config, ours)


def with_shipped_fixtures(home: Path, size: int) -> None:
    folder = workload.write_class(home / "hanging", size, hanging=True)
    config = workload.ROOT / "config.yaml"
    first = _grade(home, folder, config)
    print(f"{size:,} submissions, shipped fixtures, 1% hanging: {first.seconds:.1f} s", flush=True)
    _regrade(home, folder, config, first)


def at_scale(home: Path, size: int, configs: dict[str, Path]) -> None:
    for number, (label, config) in enumerate(configs.items()):
        small, large = (
            _grade(home, workload.write_class(home / f"scale{number}-{n}", n), config)
            for n in (size, 10 * size)
        )
        print(
            f"{10 * size:,} against {size:,} submissions, {label}: "
            f"{large.seconds:.1f} s against {small.seconds:.1f} s, "
            f"{large.seconds / small.seconds:.1f} times; peak {large.peak_megabytes:.0f} MB",
            flush=True,
        )


def starting_up(home: Path) -> None:
    for arguments in (("--help",), ("check", workload.ROOT / "examples/class/dara/boggle.py")):
        seconds = statistics.median(grader(*arguments, cwd=home).seconds for _ in range(5))
        print(f"grader {arguments[0]}: {seconds:.2f} s (median of 5)")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument(
        "--rivals", type=Path, required=True, help="the bin folder with pedal and pytest"
    )
    parser.add_argument("--size", type=int, default=1000, help="submissions in a class")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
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


if __name__ == "__main__":
    main()
