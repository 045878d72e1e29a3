"""Measure how many disguised copies are flagged, and how the cost grows with the class."""

import csv
import re
import time
import tracemalloc
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

from benchmarks import disguises
from benchmarks.rivals import grader
from grader.judging.flagging import copies
from grader.protocol.job import Source
from grader.runner import records
from grader.worker.source import code_traits
from grader.worker.source.sources import Sources

INDEPENDENT, COPIES, CLASSES = 60, 20, 5
_CALLS = (f"find({[list('ABCDE')] * 5}, 'AB')", "parse('AB')", "points('ABC')", "best([], [])")


def _flagged_pairs(home: Path, rng: Random) -> tuple[int, int]:
    """Grade one class, and count the copies that were found and the false pairs."""
    reference, *honest = disguises.independent(INDEPENDENT + 1, rng)
    files = {f"class/own{n}.py": source for n, source in enumerate(honest)}
    for n in rng.sample(range(INDEPENDENT), COPIES):
        files[f"class/copy{n}.py"] = disguises.disguised(honest[n], rng)
    files["solution.py"] = reference
    files["config.yaml"] = "reference: solution.py\nfixtures: fixtures\n"
    files["fixtures/all.yaml"] = "cases:\n" + "".join(f'  - call: "{call}"\n' for call in _CALLS)
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(content)
    grader("grade", home / "class", "--out", home / "results", "--no-fixes", cwd=home)
    with open(home / "results/scores.csv", encoding="utf-8", newline="") as file:
        notes = {row["student"]: row["notes"] for row in csv.DictReader(file)}
    pairs = {
        frozenset([student, other])
        for student, said in notes.items()
        for other in re.findall(r"has (?:similar|the same) .*? (?:to|as) (\w+)", said)
    }
    found = sum({f"own{n}", f"copy{n}"} in pairs for n in range(INDEPENDENT))
    return found, len(pairs) - found


def _stand_in(number: int, code: str) -> Any:
    """As much of a grade as the search for copies reads."""
    sources = Sources({"a.py": code.encode()})
    traits = code_traits.describe(sources, "a.py", list(disguises.GRADED), in_full=True)
    return SimpleNamespace(
        source=records.build(Source, traits),
        person=SimpleNamespace(student=str(number)),
        submission=SimpleNamespace(handin=SimpleNamespace(team="")),
    )


def _cost(size: int) -> None:
    """Search a class in which a third disguise one source, and the rest disguise 60 others."""
    rng = Random(0)
    ring, *others = disguises.independent(INDEPENDENT + 1, rng)
    sources = (rng.choice(others) if n % 3 else ring for n in range(size))
    grades = [_stand_in(n, disguises.disguised(code, rng)) for n, code in enumerate(sources)]
    known = (copies.Solution("ring.py", {}, _stand_in(0, ring).source),)
    start = time.process_time()
    matches = copies.find(grades, known, frozenset())
    seconds = time.process_time() - start
    tracemalloc.start()
    copies.find(grades, known, frozenset())
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    caught = {g.person.student for m in matches if m.solution for g in m.grades}
    print(
        f"{size} students: {seconds:.2f} s, {megabytes:.0f} MB, {len(matches)} matches; "
        f"{len(caught)} of {len(grades[::3])} versions of the known solution flagged"
    )


def measure(home: Path, size: int) -> None:
    for seed in range(CLASSES):
        found, false = _flagged_pairs(home / str(seed), Random(seed))
        print(f"{found} of {COPIES} copies found; {false} false pairs among {INDEPENDENT} others")
    _cost(size // 10)
    _cost(size)
