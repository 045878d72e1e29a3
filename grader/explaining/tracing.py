"""Give each example a short trace of the student's own calls, from one more run."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from grader.exercise import jobs
from grader.judging.grades import Grade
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
    def result(self) -> tuple[str, str]:
        return self.called.returned, self.called.raised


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
        trivial: Counter[object] = Counter()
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


def _lines(node: _Call, kept: set[_Call], depth: int) -> Iterator[Called]:
    for shown, neighbours in groupby(node.inner, kept.__contains__):
        if shown:
            for each in neighbours:
                yield replace(each.called, depth=depth)
                yield from _lines(each, kept, depth + 1)
        else:
            results = [each.result for each in neighbours]
            returned, raised = results[0] if len(set(results)) == 1 else ("", "")
            yield Called(depth, "", returned, raised, unrecorded=len(results))
    if node.called.unrecorded:
        yield Called(depth, "", unrecorded=node.called.unrecorded)


def _answers(observations: tuple[Observation, ...]) -> list[object]:
    return [(seen.value, seen.error, seen.arguments, seen.printed) for seen in observations]


def traced(run: Run, job: Job, grade: Grade) -> Grade:
    """Add a trace to each example.

    An example gets no trace if it makes just one call, or goes another way when followed.
    """
    at_a_step = (each for each in grade.examples if each.has_failing_step)
    if not (wanted := [each for each in at_a_step if each.seen.ending is not Ending.TIMEOUT]):
        return grade
    # The worker follows a case's last step.
    cases = [replace(each.case, steps=each.steps_to_failure) for each in wanted]
    outcome = run(replace(jobs.on_cases(job, cases), rules=(), tracing=Tracing.CALLS))
    traces = {}
    for example, again in zip(wanted, outcome.transcripts, strict=False):
        before = example.seen.observations[: example.judgement.step + 1]
        alike = _answers(again.observations) == _answers(before)
        if alike and again.trace and len(again.trace.calls) > 1:
            root = _tree(again.trace)
            traces[example.case] = tuple(_lines(root, _worth_showing(root), 0))
    examples = (replace(each, trace=traces.get(each.case, ())) for each in grade.examples)
    return replace(grade, examples=tuple(examples))
