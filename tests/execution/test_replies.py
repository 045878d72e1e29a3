"""Whatever a student's process sends, the decoder gives a sound record or BadReply."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.execution import replies, values
from grader.execution.unit import Ending, Loading, Observation, Source
from grader.exercise.model import Case, Comparison, Group
from grader.judging.verdicts import Verdict, judge

scalars = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=4)
)
keys = st.recursive(
    scalars | st.binary(max_size=3),
    lambda inner: st.tuples(inner) | st.frozensets(inner, max_size=2),
    max_leaves=3,
)
data = st.recursive(
    keys | st.sets(keys, max_size=3) | st.just(10**1000),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(keys, inner, max_size=2)
    ),
    max_leaves=6,
)
TAGS = st.sampled_from(
    ["tuple", "set", "frozenset", "dict", "int", "bytes", "complex", "object", "x"]
)
tagged = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TAGS, inner, max_size=1),
    max_leaves=6,
)
texts = st.lists(tagged.map(json.dumps), max_size=2)
near_misses = st.fixed_dictionaries(
    {"ending": st.sampled_from([*Ending, "passed"])},
    optional={
        "values": texts,
        "arguments": texts,
        "error_types": texts,
        "line": scalars,
        "message": scalars,
    },
)


@given(data)
def test_values_and_their_types_survive_the_trip(value):
    copy = values.decode(values.encode(value))
    assert copy == value and values.show(copy) == values.show(value)


@given(
    st.binary(max_size=40) | (near_misses | tagged).map(lambda reply: json.dumps(reply).encode())
)
def test_any_reply_is_refused_or_can_be_judged(body):
    for record in (Source, Loading, replies.Step):
        with contextlib.suppress(replies.BadReply):
            assert isinstance(replies.parse(record, body), record)
    with contextlib.suppress(replies.BadReply):
        case = Case(Group("g", contract=True, compare=Comparison(0.1, True)), "c", ((1,),))
        expected = Observation(Ending.RETURNED, ('["the answer",1.5]',), ("[1]",))
        assert judge(case, expected, replies.observation(body), False).verdict is not Verdict.PASSED


@given(st.lists(st.binary(max_size=30) | st.just(b"\n"), max_size=12))
def test_lines_are_bounded_however_the_stream_is_cut(chunks):
    lines = replies.Lines(20)
    assert all(len(tag + body) <= 20 for chunk in chunks for tag, body in lines.feed(chunk))


@pytest.mark.parametrize(
    "value",
    [
        "[" * 100 + "]" * 100,
        "9" * 5000,
        json.dumps({"set": [n * (2**61 - 1) for n in range(9000)]}),
    ],
    ids=["deep", "long", "colliding"],
)
def test_values_that_would_stall_the_grader_are_refused(value):
    with pytest.raises(replies.BadReply):
        replies.observation(json.dumps({"ending": "returned", "values": [value]}).encode())
