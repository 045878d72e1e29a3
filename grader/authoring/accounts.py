"""What the `fixtures` commands print."""

import json
import shlex
from collections.abc import Iterator

from grader.authoring import editing
from grader.authoring.adding import Added
from grader.authoring.auditing import Finding
from grader.authoring.checking import Review
from grader.authoring.suggesting import Suggestions
from grader.authoring.typed import OWN_OPTIONS
from grader.exercise import spelling
from grader.exercise.config import Config
from grader.exercise.document import shown
from grader.judging import verdicts
from grader.judging.grades import Example
from grader.judging.key import AnswerKey
from grader.points import points_text
from grader.reports import answers, feedback
from grader.text import counted, listed


def of_addition(added: Added) -> Iterator[str]:
    cases = added.key.cases
    written = sum(not case.orientation for case in cases)
    turned = f", in {len(cases) // written} orientations" if len(cases) > written else ""
    yield f"Added {counted(written, 'case')} to {shown(added.path)}{turned}."
    if added.created:
        points = points_text(cases[0].group.points)
        yield f"That is a new group, which adds {points} points to the maximum score."


def of_new_case(added: Added, caught: list[str]) -> Iterator[str]:
    exercise, (case, expected) = added.key.exercise, added.key.answered[0]
    call, answer = case.calls[0], verdicts.answers_text(case, expected)
    yield f"{spelling.as_typed(exercise, call)}: the reference gives {answer}"
    if "draw_text" in exercise.hooks and exercise.hooks_for(call):
        arguments = exercise.by_position(call)
        drawing = exercise.hooks.call("draw_text", *arguments, said=None, mistakes=())
        yield from feedback.indented(drawing)
    yield from of_addition(added)
    if exercise.mistakes:
        yield f"Known mistakes that it catches: {', '.join(caught) or 'none'}"


def of_review(config: Config, review: Review) -> Iterator[str]:
    size = ""
    if key := review.key:
        for group, span in key.groups.items():
            worth = f"{counted(len(span), 'case')}, {points_text(group.points)} points"
            checks = f"checks: {', '.join(group.check_names)}"
            yield f"{group.name}: {worth}; {f'tests: {group.tests}' if group.tests else checks}"
        cases, groups = counted(len(key.cases), "case"), counted(len(key.groups), "group")
        size = f"{cases} in {groups}, {points_text(key.max_score)} points; "
    yield from review.faults
    yield from (f"Warning: {warning}" for warning in review.warnings)
    tally = f"{counted(len(review.faults), 'fault')}, {counted(len(review.warnings), 'warning')}"
    yield f"{config.title} ({config.origin}): {size}{tally}"


def _quoted(word: str) -> str:
    """For a shell. Text in a call has single quotes, which read best inside double ones."""
    if "'" in word and not set(word) & set('"$`\\!'):
        return f'"{word}"'
    return shlex.quote(word)


def _how_to_add(key: AnswerKey, example: Example) -> Iterator[str]:
    exercise, call = key.exercise, example.case.calls[0]
    yield f"    {answers.one_line(exercise, example)}"
    group = example.case.group.name
    if not group:
        yield "    Add that to a group that has `contract: true`."
        return
    if example.case.stdin:
        fields = editing.call_fields(exercise, call) | {"stdin": json.dumps(example.case.stdin)}
        yield f"    Add this to the group `{group}`:"
        yield from editing.item_lines(fields, "    ")
        return
    spelled = spelling.by_parameter(exercise, call)
    if "call" in editing.call_fields(exercise, call) or spelled.keys() & set(OWN_OPTIONS):
        spelled = {"call": spelling.as_python(call)}
    options = " ".join(f"--{name} {_quoted(value)}" for name, value in spelled.items())
    yield f"    grader fixtures add --group {shlex.quote(group)} {options}"


def _limits_of_search(key: AnswerKey) -> Iterator[str]:
    exercise = key.exercise
    calls = (call for case in key.cases for call in case.calls)
    if "generate" not in exercise.hooks or not all(map(exercise.hooks_for, calls)):
        yield (
            "The search kept to what all written inputs share, such as being sorted, distinct or "
            "not empty. To widen it, write a case that differs."
        )


def _only_through(key: AnswerKey, finding: Finding) -> str:
    if all(case.calls for case in key.cases):
        return ""
    others = (
        "scripts, programs or tests" if any(g.tests for g in key.groups) else "scripts or programs"
    )
    return f" (tried on calls of {listed(finding.searched)}, not on {others})"


def of_audit(key: AnswerKey, findings: list[Finding], tries: int) -> Iterator[str]:
    mutants = f"Mutants of {shown(key.exercise.config.reference)}"
    for title, known in (("Known mistakes", True), (mutants, False)):
        if caught := [each for each in findings if each.known == known and each.caught_by]:
            yield f"{title}, and the groups that catch them:"
        for finding in caught:
            every = len(finding.caught_by) == len(key.groups) > 1
            yield f"  {finding.label}: {'every group' if every else ', '.join(finding.caught_by)}"
    survivors = [finding for finding in findings if not finding.caught_by and not finding.gap]
    if alike := [finding for finding in survivors if finding.searched]:
        yield f"No search told these apart from the reference ({tries:,} tries each):"
        yield from (f"  {finding.label}{_only_through(key, finding)}" for finding in alike)
        yield from _limits_of_search(key)
    if unsearched := [finding for finding in survivors if not finding.searched]:
        yield "Not caught, and not searched. Read each, and write a case if it is wrong:"
        yield from (f"  {finding.label}" for finding in unsearched)
        yield "The search needs a `call` that leads to the change, with arguments that it can vary."
    if gaps := [(finding.label, finding.gap) for finding in findings if finding.gap]:
        yield "Wrong, and not caught:"
    for label, gap in gaps:
        yield f"  {label}"
        yield from _how_to_add(key, gap)
    tally = f"{len(findings) - len(gaps) - len(survivors)} caught, {len(alike)} not told apart"
    if unsearched:
        tally += f", {len(unsearched)} not searched"
    yield f"{tally}, {len(gaps)} missed"


def of_suggestions(key: AnswerKey, found: Suggestions, tries: int) -> Iterator[str]:
    for name, passing in found.searched.items():
        own = [pair for pair in found.cases if name in pair[0].case.names]
        caught = {student for _, students in own for student in students}
        whole = all(case.names == (name,) for case in key.cases)
        cases = "every case" if whole else f"every case of `{name}`"
        disputed = [each for each in found.left_out if name in each.example.case.names]
        kept = ", besides on inputs that were left out" if disputed else ""
        yield (
            f"Of {counted(passing, 'submission')} with {cases} passed, {len(caught)} differed "
            f"from the reference in {tries:,} tries{kept}."
        )
        for example, students in own:
            yield f"  Catches {listed(students)}:"
            yield from _how_to_add(key, example)
        for dispute in disputed:
            call = spelling.as_typed(key.exercise, dispute.example.case.steps[0])
            yield (
                f"  Left out: inputs on which most of them differ from the reference, such as "
                f"{call} ({dispute.differing} of {dispute.out_of})."
            )
            yield (
                "    The task probably rules these out, or allows several answers, or the "
                "reference is wrong. If it is a fair case, add it yourself."
            )
    if found.searched:
        yield from _limits_of_search(key)
    for what in found.unsearched:
        yield f"Not searched: {what}."
    if not found.searched:
        yield "Nothing was searched. The search can only vary the arguments of a `call`."
