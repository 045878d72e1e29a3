"""Find quickly which of many inputs a program may get wrong.

A case costs far more than a short function's call does, so here a whole batch of calls is one case,
on one fresh module. This only clears inputs. Whatever it does not clear is then run as a case of
its own and judged, so nobody is accused on its word.
"""

import marshal
from dataclasses import replace

from grader.execution import steps, values
from grader.execution.unit import Ending, Job, Run, Transcript
from grader.exercise import jobs
from grader.exercise.model import Check
from grader.judging.key import Answered
from grader.judging.verdicts import arguments_after

_MARSHAL_VERSION = 2
"""It writes no references, so arguments share no parts, as in an ordinary case."""
# This runs in the student's process, and gives a line for each call. `marshal` refuses all but the
# built-in types, so an object that only looks like the answer gets an empty line.
_DEFINITION = """def _lines(function, calls):
    from marshal import dumps, loads
    lines = []
    for call in calls.split():
        arguments, keywords, watched = loads(bytes.fromhex(call))
        try:
            value = function(*arguments, **keywords)
            seen = (value, [*arguments, *keywords.values()]) if watched else value
            dumps(seen)
            lines.append(repr(seen))
        except Exception:
            lines.append("")
    return "\\n".join(lines)
"""


def _can_clear(pair: Answered) -> bool:
    """Printed text, written files, typed input and exceptions are left to the ordinary run."""
    case, expected = pair
    is_quiet = not case.group.checks & {Check.OUTPUT, Check.FILES} and not case.stdin
    return is_quiet and expected.ending is Ending.RETURNED


class Screen:
    """One batch of calls of one function, with the line that the reference would give for each."""

    def __init__(self, pairs: list[Answered]) -> None:
        self._pairs = pairs
        self._lines: dict[int, str] = {}
        calls = []
        for index, (case, expected) in enumerate(pairs):
            if _can_clear(pairs[index]):
                call, seen = case.calls[0], expected.observations[0]
                watched = Check.ARGUMENTS in case.group.checks
                value = values.decode(seen.value)
                try:
                    line = repr((value, arguments_after(call, seen)) if watched else value)
                    data = marshal.dumps((call.arguments, call.keywords, watched), _MARSHAL_VERSION)
                except ValueError:  # A number of 4,300 digits, say, or an array.
                    continue
                self._lines[index] = line
                calls.append(data.hex())
        self.input = ""
        """What the worker is sent, if there is anything to clear. It holds no answer."""
        if calls:
            name = pairs[0][0].calls[0].function
            source = f"_lines({name}, {' '.join(calls)!r})"
            use = steps.Statement(source, (name,), is_expression=True)
            self.input = steps.encode([steps.Statement(_DEFINITION), use])

    def uncleared(self, seen: Transcript | None) -> list[Answered]:
        if seen is None or seen.ending is not Ending.RETURNED or seen.stale:
            return self._pairs
        text = values.decode(seen.observations[-1].value)
        lines = text.split("\n") if isinstance(text, str) else []
        if len(lines) != len(self._lines):
            return self._pairs
        given = dict(zip(self._lines, lines, strict=True))
        cleared = {index for index, line in self._lines.items() if given[index] == line}
        return [pair for index, pair in enumerate(self._pairs) if index not in cleared]


def suspects(run: Run, job: Job, screens: list[Screen]) -> list[list[Answered]]:
    """For each screen, the inputs that the job's files may get wrong. They share one process."""
    seen: dict[Screen, Transcript] = {}
    if useful := [screen for screen in screens if screen.input]:
        limits = jobs.hurried(job).limits
        # A batch that ends in time is free, so that a slow program gets through all of them.
        limits = replace(limits, free_cpu_seconds=limits.case_cpu_seconds)
        inputs = tuple(screen.input for screen in useful)
        outcome = run(replace(job, inputs=inputs, limits=limits, hidden=0, rules=()))
        seen = dict(zip(useful, outcome.transcripts, strict=False))
    return [screen.uncleared(seen.get(screen)) for screen in screens]
