"""Write a script out as a `>>>` session, up to the step that went wrong."""

from collections.abc import Iterator

from grader.exercise import spelling
from grader.judging import verdicts
from grader.judging.grades import Example
from grader.protocol import values
from grader.protocol.job import Observation
from grader.reports.views.student import excerpts

PRINTED_LINES = 8
"""How much is shown of what an earlier step printed."""
LINE_CHARACTERS = 400


def _results(seen: Observation) -> Iterator[str]:
    printed = seen.screen.removesuffix("\n").split("\n") if seen.screen else []
    yield from printed[:PRINTED_LINES]
    if seen.cut or printed[PRINTED_LINES:]:
        yield "[the rest was cut]"
    if seen.error:
        yield ": ".join(filter(None, (*seen.error_types[:1], seen.error_text)))
    elif (value := values.decode(seen.value)) is not None:
        yield verdicts.value_text(value)


def session(example: Example) -> Iterator[str]:
    """Each step's lines as one text, with the student's own results for the earlier steps."""
    earlier = example.seen.observations[: example.judgement.step]
    for index, step in enumerate(example.steps_to_failure):
        lines = (">>> " + spelling.as_python(step).replace("\n", "\n... ")).split("\n")
        if index < len(earlier):
            lines += _results(earlier[index])
        yield "\n".join(excerpts.quoted(line, LINE_CHARACTERS) for line in lines)
