"""Write a script out as a `>>>` session, up to the step that went wrong."""

from collections.abc import Iterator

from grader.common import text
from grader.exercise import spelling
from grader.judging import verdicts
from grader.judging.grades import Example
from grader.protocol import values
from grader.protocol.job import Observation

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


def session(example: Example) -> list[str]:
    """The session's lines, with the student's own results for the earlier steps."""
    earlier, lines = example.seen.observations[: example.judgement.step], []
    for index, step in enumerate(example.steps_to_failure):
        first, *rest = spelling.as_python(step).split("\n")
        lines += [f">>> {first}", *(f"... {line}" for line in rest)]
        if index < len(earlier):
            lines += _results(earlier[index])
    return [text.printable(text.shorten(line.expandtabs(), LINE_CHARACTERS)) for line in lines]
