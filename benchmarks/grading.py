"""Time `grader grade`: against the rivals, with and without fixes, again, and at scale."""

import shutil
import statistics
from collections.abc import Callable
from pathlib import Path

from benchmarks import rivals, workload
from benchmarks.rivals import Timing, Verdicts, grader
from grader.common.parallel import cores

Rival = Callable[[Path, Path, list[workload.Case]], tuple[float, Verdicts]]
SHIPPED = workload.ROOT / "config.yaml"


def _grade(folder: Path, config: Path, cold: bool = True, fixes: bool = False) -> Timing:
    out = Path(f"{folder}-results")
    if cold:
        shutil.rmtree(out, ignore_errors=True)
    options = () if fixes else ("--no-fixes",)
    return grader("grade", folder, "--config", config, "--out", out, *options, cwd=folder.parent)


def _regrade(folder: Path, config: Path, first_seconds: float, fixes: bool = False) -> None:
    """The changed file is a wrong one, so with `fixes` it is searched again each time."""
    path, times = folder / "s00000.py", []
    for change in range(3):
        path.write_text(f"{path.read_text()}CHANGE = {change}\n")
        times.append(_grade(folder, config, cold=False, fixes=fixes).seconds)
    again = statistics.median(times)
    print(
        f"  regrade after one change, fixes {'on' if fixes else 'off'}: {again:.2f} s, "
        f"{again / first_seconds:.2f} of the first run"
    )


def _forty_cases(home: Path) -> Path:
    return workload.write_exercise(home / "exercise", workload.cases())


def against(home: Path, size: int, tools: Path, *others: Rival) -> None:
    """We run before and after each rival, so that a machine whose speed drifts favours neither.

    The search for fixes is off, because no rival has one.
    """
    folder, config = workload.write_class(home / "class", size), _forty_cases(home)
    ours, theirs = [_grade(folder, config).seconds], {}
    expected = rivals.our_verdicts(Path(f"{folder}-results"))
    for rival in others:
        theirs[rival.__name__], verdicts = rival(tools, folder, workload.cases())
        if differing := [s for s in expected if verdicts.get(s) != expected[s]]:
            raise SystemExit(f"{rival.__name__} disagrees on {len(differing)}: {differing[:9]}")
        ours.append(_grade(folder, config).seconds)
    usual = statistics.median(ours)
    print(f"{size:,} submissions, 40 cases; all verdicts agree")
    print(f"  grader: {usual:.2f} s (median of {', '.join(f'{each:.2f}' for each in ours)})")
    for name, seconds in theirs.items():
        print(
            f"  {name}: {seconds:.2f} s, {seconds / usual:.2f} times ours; per core, "
            f"{seconds / (usual * cores()):.2f} times (it uses 1 and we use {cores()})"
        )
    _regrade(folder, config, usual)


def against_release(home: Path, size: int, tools: Path) -> None:
    """Time the shipped fixtures here and with the release in `tools`, which runs in between."""
    folder = workload.write_class(home / "class", size)
    before = _grade(folder, SHIPPED)
    options = ("--config", SHIPPED, "--out", home / "theirs", "--no-fixes")
    theirs = rivals.timed(tools / "grader", "grade", folder, *options, cwd=home)
    after = _grade(folder, SHIPPED)
    if rivals.our_verdicts(home / "theirs") != rivals.our_verdicts(Path(f"{folder}-results")):
        raise SystemExit("The release gives other verdicts.")
    seconds = (before.seconds + after.seconds) / 2
    cpu_seconds = (before.cpu_seconds + after.cpu_seconds) / 2
    print(
        f"{size:,} submissions, shipped fixtures; all verdicts agree: {seconds:.1f} s against the "
        f"release's {theirs.seconds:.1f} s, {seconds / theirs.seconds:.2f} of its time "
        f"({cpu_seconds / theirs.cpu_seconds:.2f} in CPU)"
    )
    _regrade(folder, SHIPPED, seconds)


def with_hanging(home: Path, size: int) -> None:
    folder = workload.write_class(home / "class", size, hanging=True)
    seconds = _grade(folder, SHIPPED).seconds
    print(f"{size:,} submissions, shipped fixtures, 1% hanging: {seconds:.1f} s")
    _regrade(folder, SHIPPED, seconds)


def with_fixes(home: Path, size: int) -> None:
    folder = workload.write_class(home / "class", size)
    off, on = _grade(folder, SHIPPED), _grade(folder, SHIPPED, fixes=True)
    patches = len(list(Path(f"{folder}-results").glob("fixes/*.patch")))
    print(
        f"{size:,} submissions, shipped fixtures, a third wrong: {on.seconds:.1f} s with fixes and "
        f"{off.seconds:.1f} s without, {on.seconds / off.seconds:.2f} times "
        f"({on.cpu_seconds / off.cpu_seconds:.2f} in CPU); {patches} fixes found"
    )
    _regrade(folder, SHIPPED, on.seconds, fixes=True)


def at_scale(home: Path, size: int, shipped: bool) -> None:
    config, label = (SHIPPED, "shipped fixtures") if shipped else (_forty_cases(home), "40 cases")
    few, many = (workload.write_class(home / f"scale-{n}", n) for n in (size, 10 * size))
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
