"""Run the benchmark and print its figures."""

import argparse
import platform
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import (
    agreement,
    copying,
    fixes,
    grading,
    naming,
    profiling,
    rivals,
    sandboxes,
    suggesting,
)
from grader.common.parallel import cores

USUAL_SIZE = 1000
OTHER_SIZES = {"suggest": 150, "test-file": 40}
NEED_RIVALS = ("pedal", "pytest", "release")


def _parts(tools: Path) -> dict[str, Callable[[Path, int], None]]:
    """Each is given an empty folder and the size of a class."""
    return {
        "pedal": lambda home, n: grading.against(home, n, tools, rivals.bare_loop, rivals.pedal),
        "pytest": lambda home, n: grading.against(home, n, tools, rivals.pytest_loop),
        "release": lambda home, n: grading.against_release(home, n, tools),
        "profile": profiling.measure,
        "fixes-on": grading.with_fixes,
        "hanging": grading.with_hanging,
        "scale": lambda home, n: grading.at_scale(home, n, shipped=False),
        "scale-shipped": lambda home, n: grading.at_scale(home, n, shipped=True),
        "suggest": suggesting.measure,
        "start": lambda home, _: grading.starting_up(home),
        "sandboxes": sandboxes.measure,
        "test-file": sandboxes.with_test_file,
        "wasm": agreement.measure,
        "naming": naming.measure,
        "copies": copying.measure,
        "fixes": fixes.measure,
    }


def main() -> None:
    names = list(_parts(Path()))
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--rivals", type=Path, help="a bin folder with pedal, pytest and a grader")
    parser.add_argument(
        "--size",
        type=int,
        help=f"submissions in a class (default: {USUAL_SIZE}, but for {OTHER_SIZES})",
    )
    parser.add_argument("--only", choices=names, nargs="+", default=names)
    options = parser.parse_args()
    if not options.rivals and any(name in options.only for name in NEED_RIVALS):
        parser.error(f"give --rivals, or leave out {', '.join(NEED_RIVALS)} with --only")
    print(
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{cores()} cores"
    )
    parts = _parts((options.rivals or Path()).absolute())
    for name in options.only:
        size = options.size or OTHER_SIZES.get(name, USUAL_SIZE)
        with tempfile.TemporaryDirectory() as home:
            parts[name](Path(home), size)


if __name__ == "__main__":
    main()
