"""Whatever a student's process sends, the decoder gives a sound record or BadReply."""

import contextlib
import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.common.notes import Note
from grader.exercise.model import Case, Check, Comparison, Group
from grader.judging.verdicts import Verdict, judge
from grader.protocol import values
from grader.protocol.job import Ending, Loading, Observation, Source, Transcript
from grader.protocol.kinds import Running
from grader.protocol.steps import Call
from grader.reports.wording import say
from grader.runner import replies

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
texts = tagged.map(json.dumps)
errors = st.fixed_dictionaries(
    {"kind": st.sampled_from([*Running, "passed"])},
    optional={"details": st.lists(texts, max_size=2), "line": scalars},
)
observations = st.fixed_dictionaries({"value": texts}, optional={"arguments": texts}) | (
    st.fixed_dictionaries({"error": errors}, optional={"error_types": st.lists(texts, max_size=2)})
)
near_misses = st.fixed_dictionaries(
    {
        "ending": st.sampled_from(["returned", "raised"]) | st.sampled_from([*Ending, "passed"]),
        "observations": st.lists(observations, max_size=2),
    }
)


@given(data)
def test_values_and_their_types_survive_the_trip(value):
    copy = values.decode(values.encode(value))
    assert copy == value and values.show(copy) == values.show(value)


@given(
    st.binary(max_size=40) | (near_misses | tagged).map(lambda reply: json.dumps(reply).encode())
)
def test_any_reply_is_refused_or_can_be_judged(body):
    for record in (Source, Loading, replies.Position):
        with contextlib.suppress(replies.BadReply):
            assert isinstance(replies.parse(record, body), record)
    with contextlib.suppress(replies.BadReply):
        checks = frozenset({Check.VALUE, Check.ARGUMENTS})
        case = Case(
            Group("g", checks=checks, compare=Comparison(0.1, True)), "c", (Call("f", (1,)),)
        )
        expected = Transcript(Ending.RETURNED, (Observation('["the answer",1.5]'),))
        assert judge(case, expected, replies.transcript(body)).verdict is not Verdict.PASSED


@given(st.lists(st.binary(max_size=30) | st.just(b"\n"), max_size=12))
def test_lines_are_bounded_however_the_stream_is_cut(chunks):
    lines = replies.Splitter(20)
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
        replies.transcript(reply("returned", observations=[{"value": value}]))


def reply(ending, **fields):
    return json.dumps({"ending": ending, **fields}).encode()


def raising(**note):
    return reply("raised", observations=[{"error": {"kind": "exception"} | note}])


def causes(depth):
    return {"kind": "exception", "cause": causes(depth - 1)} if depth else None


@given(st.lists(st.integers(0, 40), max_size=6))
def test_every_line_arrives_however_the_stream_is_cut(cuts):
    stream, lines = b"ready {}\n0 a b\nleaving\nunfinished", replies.Splitter(20)
    edges = [0, *sorted(cuts), len(stream)]
    found = [line for a, b in itertools.pairwise(edges) for line in lines.feed(stream[a:b])]
    assert found == [(b"ready", b"{}"), (b"0", b"a b"), (b"leaving", b"")]


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_an_overlong_line_loses_its_tag(end):
    assert replies.Splitter(20).feed(b"0 a\n1 " + b"x" * 20 + end) == [(b"0", b"a"), (b"", b"")]


def test_equal_short_replies_share_one_record():
    first, second = (replies.transcript(raising(cause=causes(3))) for _ in range(2))
    assert first is second and first.observations[0].error.kind is Running.EXCEPTION


@pytest.mark.parametrize(
    "body",
    [
        raising(kind="praise"),
        raising(kind="missing_package"),
        raising(details=["x" * 1001]),
        raising(details=["x"] * 21),
        raising(line=-1),
        raising(cause=causes(4)),
        reply("returned"),
        reply("returned", observations=[{}]),
        reply("raised", observations=[{"value": "1"}]),
        reply("crashed"),
        reply("timeout", cause={"kind": "exited"}),
        reply("timeout", refused=[{"kind": "exception"}]),
        reply("timeout", refused=[{"kind": "refused_read", "details": ["a hidden input"]}]),
    ],
    ids=lambda body: body[11:90].decode(),
)
def test_what_the_worker_would_not_write_is_refused(body):
    with pytest.raises(replies.BadReply):
        replies.transcript(body)


@pytest.mark.parametrize("kind", Running)
def test_every_kind_has_words_whatever_its_details(kind):
    for details in ((), ("{0}",), ("x", "", "{", "y", "-1")):
        for cause in (None, Note(kind)):
            assert "a.py line 3" not in say(Note(kind, details, cause=cause))
            assert say(Note(kind, details, "a.py", 3, cause))
