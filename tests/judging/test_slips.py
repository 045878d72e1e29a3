"""Python's own exceptions are told apart as slips in a name or a signature, or as faults."""

import pytest

from grader.common.notes import note
from grader.judging import slips
from grader.judging.slips import Slip
from grader.judging.verdicts import Judgement, Verdict, without_message
from grader.protocol.kinds import Running

CODE = "import os\nclass Jar: pass\ndef f(a, b=0): pass\n"


def failure(statement, line=1):
    with pytest.raises(Exception) as raised:
        exec(CODE + statement, {})
    return Judgement(
        Verdict.ERROR, reason=note(Running.EXCEPTION, raised.typename, raised.value, line=line)
    )


@pytest.mark.parametrize(
    ("statement", "slip"),
    [
        ("math.pi", Slip.NAME),
        ("Jar().put", Slip.ATTRIBUTE),
        ("Jar.SIZE", Slip.ATTRIBUTE),
        ("os.paht", Slip.ATTRIBUTE),
        ("Jar(1)", Slip.SIGNATURE),
        ("f()", Slip.SIGNATURE),
        ("f(1, 2, 3)", Slip.SIGNATURE),
        ("f(1, c=2)", Slip.SIGNATURE),
        ("f(1, a=2)", Slip.SIGNATURE),
        ("from math import root", Slip.IMPORT),
        ("f(1).upper()", None),
        ("[].split()", None),
        ("1 + 'a'", None),
        ("def g(): n += 1\ng()", None),
    ],
)
def test_what_counts_as_a_slip(statement, slip):
    found = slips.behind(failure(statement))
    assert (found and found[0]) is slip


def test_errors_are_one_kind_if_only_their_messages_differ():
    kind = without_message(failure("{}[1]"))
    assert kind == without_message(failure("{}[2]"))
    assert kind != without_message(failure("{}[1]", line=2))
    assert kind != without_message(failure("[][1]"))
