"""Give each example a short trace of the student's own calls, from one more run."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from grader.common.notes import Note, note
from grader.common.text import printable
from grader.exercise import jobs
from grader.judging.grades import Example, TracedCall
from grader.judging.kinds import Traced
from grader.protocol.job import Called, Ending, Job, Observation, Run, Trace, Tracing

MOST_SHOWN = 24
# Where a function makes more calls than the first number, those that make none themselves and
# end alike are shown only as often as the second.
MANY_CALLS, MOST_ALIKE = 8, 1


@dataclass(eq=False)
class _Call:
    called: Called
    order: int
    inner: list["_Call"] = field(default_factory=list)
    size: int = 1
    """How many calls it stands for: itself, and all that were made inside it."""

    @property
    def result(self) -> Note:
        if self.called.raised:
            return note(Traced.RAISED, printable(self.called.raised))
        return note(Traced.RETURNED, printable(self.called.returned))


def _tree(trace: Trace) -> _Call:
    root = _Call(Called(0, "", unrecorded=trace.unrecorded), -1)
    path = [root]
    for order, called in enumerate(trace.calls):
        del path[called.depth + 1 :]
        node = _Call(called, order, size=1 + called.unrecorded)
        for outer in path:
            outer.size += node.size
        path[-1].inner.append(node)
        path.append(node)
    return root


def _worth_showing(root: _Call) -> set[_Call]:
    """Choose the calls to show: those that end unlike their neighbours, then the busiest."""
    kept: set[_Call] = set()
    waiting = [(False, 0, 0, root.order, root)]
    while waiting and len(kept) <= MOST_SHOWN:
        ordinary, *_, node = heapq.heappop(waiting)
        kept.add(node)
        results = Counter(each.result for each in node.inner)
        trivial: Counter[Note] = Counter()
        for each in node.inner:
            if each.size == 1 and len(node.inner) > MANY_CALLS:
                trivial[each.result] += 1
                if trivial[each.result] > MOST_ALIKE:
                    continue
            # The last call is often the one whose result was passed on.
            decisive = each is node.inner[-1] and results[each.result] == 1
            rank = ordinary or not decisive, -each.size, -node.size, each.order
            heapq.heappush(waiting, (*rank, each))
    return kept


def _left_out(depth: int, count: int, results: set[Note]) -> TracedCall:
    shared = results.pop() if len(results) == 1 else None
    return TracedCall(depth, note(Traced.LEFT_OUT, count, cause=shared))


def _lines(node: _Call, kept: set[_Call], depth: int) -> Iterator[TracedCall]:
    for shown, neighbours in groupby(node.inner, kept.__contains__):
        calls = list(neighbours)
        if not shown:
            yield _left_out(depth, len(calls), {each.result for each in calls})
            continue
        for each in calls:
            yield TracedCall(depth, note(Traced.CALLED, printable(each.called.call)), each.result)
            yield from _lines(each, kept, depth + 1)
    if node.called.unrecorded:
        yield _left_out(depth, node.called.unrecorded, set())


def _answers(observations: tuple[Observation, ...]) -> list[object]:
    return [(seen.value, seen.error, seen.arguments, seen.printed) for seen in observations]


def traced(run: Run, job: Job, examples: tuple[Example, ...]) -> tuple[Example, ...]:
    """Add a trace to each example.

    An example gets no trace if it makes just one call, or goes another way when followed.
    """
    found = list(examples)
    wanted = {
        index: example.judgement.step + 1
        for index, example in enumerate(examples)
        if example.has_failing_step and example.seen.ending is not Ending.TIMEOUT
    }
    if not wanted:
        return examples
    # The worker follows a case's last step.
    cases = [replace(found[i].case, steps=found[i].case.steps[:end]) for i, end in wanted.items()]
    outcome = run(replace(jobs.on_cases(job, cases), rules=(), tracing=Tracing.CALLS))
    for (index, end), again in zip(wanted.items(), outcome.transcripts, strict=False):
        alike = _answers(again.observations) == _answers(found[index].seen.observations[:end])
        if alike and again.trace and len(again.trace.calls) > 1:
            root = _tree(again.trace)
            lines = tuple(_lines(root, _worth_showing(root), 0))
            found[index] = replace(found[index], trace=lines)
    return tuple(found)
