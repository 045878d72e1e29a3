"""Decide which rule each case breaks, from what the source showed and what the run confirmed."""

from collections.abc import Sequence
from dataclasses import replace

from grader.common.notes import Note
from grader.protocol.job import Ending, Job, Transcript
from grader.protocol.kinds import Running
from grader.protocol.rules import RECURSION, Reading, Rules


def _confirmed(rules: Rules, reading: Reading, seen: Transcript) -> Note | None:
    for each in reading.suspected:
        is_forbidden = each.kind is Running.FORBIDDEN or RECURSION in rules.forbid
        if is_forbidden and each in seen.confirmed:
            return each
    return None


def _lack(reading: Reading, every: Sequence[Transcript], is_conclusive: bool) -> Note | None:
    """The breach of `require`. Any case may show the recursion, as a base case cannot."""
    recursions = {each for each in reading.suspected if each.kind is Running.FORBIDDEN_RECURSION}
    if any(recursions.intersection(seen.confirmed) for seen in every):
        return None
    return reading.lack if is_conclusive or not reading.may_recurse else None


def mark(
    job: Job, readings: Sequence[Reading], transcripts: Sequence[Transcript]
) -> tuple[Transcript, ...]:
    """The transcripts, each with its breach."""
    marked = list(transcripts)
    for rules, reading in zip(job.distinct_rules, readings, strict=True):
        own = {i: transcripts[i] for i, each in enumerate(job.rules) if each == rules}
        # A later run has only some of the cases, and one that stops early may not get far enough.
        all_returned = all(seen.ending is Ending.RETURNED for seen in own.values())
        lack = _lack(reading, transcripts, is_conclusive=job.traits and all_returned)
        first = None
        for index, seen in own.items():
            confirmed = _confirmed(rules, reading, seen)
            first = first or confirmed
            if confirmed and index >= len(transcripts) - job.hidden:
                confirmed = first  # A line for each hidden case could spell out its input.
            marked[index] = replace(seen, breach=reading.breach or confirmed or lack)
    return tuple(marked)
