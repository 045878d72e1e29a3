"""Write a piece of doctest that has been tried as a `call:` or a `script:`."""

import ast
import contextlib
import doctest
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.authoring.fixtures import editing
from grader.authoring.init.from_doctests import splitting, verifying
from grader.authoring.init.from_doctests.finding import READS_SOURCE, Doctest, Remark, remark
from grader.authoring.init.from_doctests.verifying import Seen, Tried
from grader.exercise.model import Check
from grader.exercise.solution.reference import Reference, read_literal
from grader.protocol import values


@dataclass
class Draft:
    """A case that is not in a file yet."""

    examples: list[Doctest]
    fields: editing.Fields = field(default_factory=dict)
    checks: set[Check] = field(default_factory=set)
    answer: str = ""
    """What a lone call returns, as Python shows it."""
    any_message: bool = False
    """One of its exceptions may have a message other than the reference's."""
    any_spacing: bool = False
    remarks: list[Remark] = field(default_factory=list)

    @property
    def shows_anything(self) -> bool:
        return bool(self.checks) or any(example.want for example in self.examples)


def _expression(source: str) -> str:
    """The source without comments, so that it can go inside brackets. Empty for a statement."""
    match ast.parse(source).body:
        case [ast.Expr(value=value)]:
            written = ast.get_source_segment(source, value) or ""
            return ast.unparse(value) if "\n" in written else written
    return ""


def _with_echoes_printed(source: str, seen: Seen) -> str:
    """Print the values that the prompt echoes inside a loop, which a script would not see."""
    lines = {line for line, _, _ in seen.shown}
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and node.lineno in lines:
            shown = ast.unparse(node.value)
            if not shown.startswith("print("):
                node.value = ast.parse(f"print(repr(({shown})))", mode="eval").body
    return ast.unparse(tree)


def _observed(draft: Draft, example: Doctest, seen: Seen, expression: str) -> str:
    """An expression whose value is plain data, and holds as much as the doctest shows."""
    _, kind, shown = seen.shown[-1]
    if kind == "class":
        return ast.unparse(ast.parse(f"({expression}).__name__"))
    if isinstance(ast.parse(expression, mode="eval").body, ast.Tuple | ast.NamedExpr):
        expression = f"({expression})"
    start, dots, rest = example.want.strip().partition("...")
    if dots and not rest and start and shown.startswith(start) and not shown.endswith(dots):
        return f"repr({expression})[:{len(start)}]"
    _mind_ellipsis(draft, example, seen)
    return expression if kind == "plain" else f"repr({expression})"


def _mind_ellipsis(draft: Draft, example: Doctest, seen: Seen) -> None:
    if (verifying.leniency(example.want, seen.screen) or 0) & doctest.ELLIPSIS:
        reason = "the whole answer is compared, including what `...` stands for"
        draft.remarks.append(remark(example, reason))


def _step(draft: Draft, example: Doctest, seen: Seen, keep_value: bool) -> str:
    """The example as lines of a script. `keep_value` says that a later one uses `_`."""
    expression = _expression(example.source)
    if seen.error:
        if not verifying.has_whole_message(example, seen):
            draft.any_message = True
        elif seen.message:
            draft.checks.add(Check.MESSAGE)
        return example.source
    if seen.prints or (seen.shown and not expression):
        draft.checks.add(Check.OUTPUT)
        flags = example.flags | (verifying.leniency(example.want, seen.screen) or 0)
        draft.any_spacing |= bool(flags & doctest.NORMALIZE_WHITESPACE)
    if not seen.shown or not expression:
        _mind_ellipsis(draft, example, seen)
        return _with_echoes_printed(example.source, seen) if seen.shown else example.source
    if keep_value:
        return f"_ = {expression}\n{_observed(draft, example, seen, '_')}"
    observed = _observed(draft, example, seen, expression)
    return example.source if observed == expression else observed


def _block(script: str) -> str:
    """A script as the value of a key in a case."""
    lines = script.split("\n")
    if not all(line.isprintable() for line in lines):
        return editing.scalar(script)
    return "|" + "".join(f"\n      {line}" if line else "\n" for line in lines)


def _as_call(draft: Draft, solution: Reference, source: str, seen: Seen) -> bool:
    """Fill in the draft as a `call:`, and say whether the source is one."""
    try:
        solution.read_call(source)
    except ValueError:
        return False
    draft.fields["call"] = editing.scalar(_expression(source))
    if seen.changed_arguments and not seen.screen and not seen.error:
        draft.checks.add(Check.ARGUMENTS)
    if seen.shown:
        draft.answer = seen.shown[-1][2]
        with contextlib.suppress(SyntaxError, ValueError):
            if len(shown := values.show(read_literal(draft.answer))) <= editing.LONGEST_EXPECTED:
                draft.fields["expected"] = editing.scalar(shown)
    return True


def _reason(example: Doctest, seen: Seen, left_out: list[Remark]) -> str:
    """Say why a doctest is left out, if it is. The cause may be an earlier one left out."""
    reason = verifying.objection(example, seen)
    if reason and seen.error == "NameError" and (name := re.search(r"'(\w+)'", seen.message)):
        for earlier in left_out:
            with contextlib.suppress(SyntaxError, ValueError):
                bound = splitting.names(Doctest(earlier.line, earlier.source or "pass")).bound
                if earlier.line < example.line and name[1] in bound:
                    if earlier.reason is READS_SOURCE:
                        return earlier.reason
                    return f"it needs `{name[1]}` from line {earlier.line}, which is left out"
    return reason


def draft(solution: Reference, tried: Tried, left_out: list[Remark]) -> Draft | None:
    """The case for one piece, if any of it can be taken. The rest is added to `left_out`."""
    refused = set()
    for example, seen in tried:
        if reason := _reason(example, seen, left_out):
            refused.add(example)
            left_out.append(remark(example, reason))
    checking = [e for e, _ in tried if e not in refused and not splitting.is_stateless(e)]
    if not checking or (refused and not any(example.want for example in checking)):
        return None
    tried = tried[: [example for example, _ in tried].index(checking[-1]) + 1]
    result = Draft([example for example, _ in tried if example not in refused])
    if tried[-1][1].wrote_files:
        result.checks.add(Check.FILES)
    lines, raised = [], []
    for index, (example, seen) in enumerate(tried):
        if example not in refused:
            keep_value = any("_" in splitting.names(e).used for e, _ in tried[index + 1 :])
            lines.append(_step(result, example, seen, keep_value))
            raised += [seen.error] if seen.error else []
        elif not seen.error:  # Its answer is not compared, but what follows may need its effect.
            expression = _expression(example.source)
            lines.append(f"_ = {expression}" if expression else example.source)
    if len(lines) > 1 or not _as_call(result, solution, lines[0], tried[-1][1]):
        result.fields["script"] = _block("\n".join(lines))
    if kinds := list(dict.fromkeys(raised)):
        result.fields["raises"] = kinds[0] if len(kinds) == 1 else f"[{', '.join(kinds)}]"
    return result


def checks(drafts: Sequence[Draft]) -> list[Check]:
    """A group's `checks`: all that its doctests show. Cases that are added later keep them."""
    found = {check for draft in drafts for check in draft.checks}
    answers = {draft.answer for draft in drafts if not {"call", "raises"} <= draft.fields.keys()}
    if answers == {"True", "False"} and Check.FILES not in found:
        found.add(Check.TRUTH)
    elif Check.ARGUMENTS not in found or any(e.want for d in drafts for e in d.examples):
        found.add(Check.VALUE)
    if any(draft.any_message for draft in drafts):
        found.discard(Check.MESSAGE)
    return [check for check in Check if check in found]
