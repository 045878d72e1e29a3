"""Compare printed text as `compare: output` says, or search it for a case's `matches`."""

import marshal
import math
import re
import subprocess
import sys
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.common.text import around, shared_start, shorten
from grader.exercise.model import Case, Comparison, Output
from grader.judging.comparing.comparison import output_lines
from grader.judging.comparing.first_difference import QUOTED_CHARACTERS, exact
from grader.judging.kinds import Difference
from grader.protocol.job import Observation

SEARCH_SECONDS = 5
# Nothing can interrupt `re` in a thread, so each search gets a process, which ends itself in time.
_SEARCH = """
import faulthandler, marshal, re, sys
seconds, *search = marshal.loads(sys.stdin.buffer.read())
faulthandler.dump_traceback_later(seconds, exit=True)
print(bool(re.search(*search)))
"""
_NUMBER = r"""
    (?: (?<![\w)%-]) - [$£€]? )?    # A sign, but not the dash of 3-4.
    (?: \d{1,3} (?:,\d{3})+ (?!\d) (?:\.\d+)? | \d+ (?:\.\d+)? | (?<![\w.]) \.\d+ )
    (?: [eE] [-+]? \d{1,3} (?!\d) )?
"""
_NUMBERS = re.compile(_NUMBER, re.VERBOSE)
_WORDS = re.compile(rf"(?: {_NUMBER} | \w )+ | \W", re.VERBOSE)
_COMMA_OF_A_LIST = re.compile(r",(?!0\d)")
_BOUNDARY = "\0"


def _lines(printed: str) -> list[str]:
    """The lines that are not blank, as they were printed."""
    return [line.rstrip() for line in printed.split("\n") if line.strip()]


def _words(text: str, how: Comparison) -> str:
    """The text with a boundary round each word, number and other character."""
    words = _WORDS.findall(text.casefold() if how.ignore_case else text)
    if how.ignore_spacing:
        words = [word for word in words if word == "\n" or not word.isspace()]
    return _BOUNDARY.join(["", *words, ""])


def _contains(expected: str, seen: str, how: Comparison) -> Note | None:
    words, start, previous = _words(seen, how), 0, ""
    for line in map(str.strip, _lines(expected)):
        wanted, quoted = _words(line, how), shorten(line, QUOTED_CHARACTERS)
        if (found := words.find(wanted, start)) < 0:
            return note(Difference.NOT_CONTAINED, quoted, previous if wanted in words else "")
        start, previous = found + len(wanted) - len(_BOUNDARY), quoted
    return None


def _quoted(*texts: str) -> list[str]:
    """Each text, cut round the first place at which they differ."""
    return [around(text, len(shared_start(texts)), QUOTED_CHARACTERS) for text in texts]


def _last_line(expected: str, seen: str, how: Comparison) -> Note | None:
    wanted, given = ("".join(_lines(each)[-1:]) for each in (expected, seen))
    if output_lines(wanted, how) == output_lines(given, how):
        return None
    return note(Difference.LAST_LINE, *_quoted(given, wanted))


def _same_number(expected: str, seen: str, how: Comparison) -> bool:
    """Whether two printed numbers agree. As with values, two whole numbers get no tolerance."""
    one, other = (re.sub("[,$£€]", "", each) for each in (expected, seen))
    if Decimal(one) == Decimal(other):
        return True
    relative = max(how.tolerance, how.relative_tolerance)
    if not relative or (one + other).replace("-", "").isdecimal():
        return False
    return math.isclose(float(one), float(other), rel_tol=relative, abs_tol=how.tolerance)


def _numbers(expected: str, seen: str, how: Comparison) -> Note | None:
    def agree(wanted: list[str], given: list[str]) -> bool:
        pairs = zip(wanted, given, strict=False)
        return len(wanted) == len(given) and all(_same_number(*pair, how) for pair in pairs)

    wanted, given = map(_NUMBERS.findall, (expected, seen))
    # 100,200 may be one number or two.
    as_lists = (_NUMBERS.findall(_COMMA_OF_A_LIST.sub(" ", each)) for each in (expected, seen))
    if agree(wanted, given) or agree(*as_lists):
        return None
    rest = iter(given)
    has_all = all(any(_same_number(one, other, how) for other in rest) for one in wanted)
    kind = Difference.EXTRA_NUMBERS if has_all else Difference.NUMBERS
    return note(kind, *_quoted(", ".join(given), ", ".join(wanted)))


_COMPARERS = {
    Output.EXACT: exact,
    Output.CONTAINS: _contains,
    Output.LAST_LINE: _last_line,
    Output.NUMBERS: _numbers,
}


def difference(expected: Observation, seen: Observation, how: Comparison) -> Note | None:
    """How what one step printed falls short, if it does."""
    # A prompt may be printed just before a bare `input()`. The dialogue is then the same.
    same_dialogue = expected.screen == seen.screen and not (expected.cut or seen.cut)
    if same_dialogue and seen.printed and expected.printed:
        return None
    return _COMPARERS[how.output](expected.printed, seen.printed, how)


def looks_for_nothing(expected: Sequence[Observation], how: Comparison) -> bool:
    """Whether the reference prints nothing that `contains` or `numbers` could look for."""
    if how.output not in (Output.CONTAINS, Output.NUMBERS):
        return False
    return not any(difference(each, Observation(), how) for each in expected)


@lru_cache(maxsize=64)
def _search(pattern: str, text: str, flags: int) -> bytes:
    question = marshal.dumps((SEARCH_SECONDS, pattern, text, flags))
    command = [sys.executable, "-I", "-S", "-c", _SEARCH]
    return subprocess.run(command, input=question, capture_output=True, check=False).stdout.strip()


def is_matched(case: Case, seen: Sequence[Observation]) -> bool:
    """Whether the case's pattern is in all that it printed. Raises GraderFault if that is slow."""
    how = case.group.compare
    lines = output_lines("".join(each.printed for each in seen), Comparison())
    if how.ignore_spacing:
        lines = [" ".join(line.split()) for line in lines if line]
    flags = re.MULTILINE + (re.IGNORECASE if how.ignore_case else 0)
    if answer := _search(case.matches, "\n".join(lines), flags):
        return answer == b"True"
    raise GraderFault(
        f"simplify `matches` in {case.group.name} ({case.name}), as the search for it did not "
        f"finish within {SEARCH_SECONDS} s"
    )
