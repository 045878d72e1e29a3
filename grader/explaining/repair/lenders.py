"""Keep the right solutions that a fix may be borrowed from, and find those nearest to some work."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from grader.common import text
from grader.explaining.memo import Memo
from grader.explaining.repair import screening
from grader.protocol import tries
from grader.protocol.job import Job, Run

MOST_LENDERS = 100
"""More of them mend no more work, and with a limit the cost stays in step with the class."""
NEAREST = 5

Remember = Callable[[Job, str, Callable[[], str]], str]
"""Gives the text that was worked out before for a job and a subject, or else works it out."""
Names = tuple[str, ...]
Sketch = frozenset[int]


def source_of(job: Job) -> str:
    return text.decode(job.files[job.chosen_file])


@dataclass(frozen=True)
class Lender:
    source: str
    shapes: dict[Names, Sketch]


class Lenders:
    def __init__(
        self, run: Run, remember: Remember, right: Iterable[Job], parts: Sequence[Names]
    ) -> None:
        """Each job has its `chosen_file`. The first is the reference's, which is always kept."""
        self._run, self.remember, self._parts = run, remember, parts
        reference, *others = right
        # Going by a digest, one changed file changes only one of those that are kept.
        distinct = {hashlib.sha256(job.files[job.chosen_file]).digest(): job for job in others}
        self._jobs = [reference, *map(distinct.__getitem__, sorted(distinct)[:MOST_LENDERS])]
        self._read = Memo[list[Lender]]()

    def shapes(self, job: Job) -> dict[Names, Sketch]:
        """The shape of the code that each part's names reach."""
        inputs = [tries.shape(names) for names in self._parts]

        def read() -> str:
            # With no names to look for, the file's top level is not run.
            answers = screening.tried(self._run, replace(job, functions=(), renamed={}), inputs)
            return json.dumps([screening.value_of(seen) for seen in answers])

        stored = self.remember(job, f"shapes {inputs}", read)
        return dict(zip(self._parts, map(tries.read_shape, json.loads(stored)), strict=True))

    def nearest(self, names: Names, shape: Sketch) -> list[str]:
        """The sources whose code for these names is most like the shape, no two of them alike."""
        lenders = self._read.get(
            None, lambda: [Lender(source_of(job), self.shapes(job)) for job in self._jobs]
        )
        sources = {each.shapes[names]: each.source for each in reversed(lenders)}
        alike = [other for other in sources if other & shape]
        alike.sort(key=lambda other: len(other ^ shape) / len(other | shape))
        return [sources[other] for other in alike[:NEAREST]]
