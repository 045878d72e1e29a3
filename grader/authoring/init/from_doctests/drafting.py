"""Write a piece of doctest that has been tried as a `call:` or a `script:`."""

import ast
import doctest
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.authoring.fixtures import editing
from grader.authoring.init.from_doctests import splitting, verifying
from grader.authoring.init.from_doctests.finding import Doctest
from grader.authoring.init.from_doctests.verifying import Trial
from grader.exercise.model import Check
from grader.exercise.solution.reference import Reference


@dataclass
class Draft:
    """A case that is not in a file yet."""

    examples: list[Doctest]
    fields: editing.YamlFields = field(default_factory=dict)
    checks: set[Check] = field(default_factory=set)
    answer: str = ""
    """What a lone call returns, as Python shows it."""
    any_message: bool = False
    """One of its exceptions may have a message other than the reference's."""
    any_spacing: bool = False
    with_ellipsis: list[Doctest] = field(default_factory=list)
    """Its doctests that are compared in full, although they have `...` in the answer."""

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


def _with_echoes_printed(trial: Trial) -> str:
    """Print the values that the prompt echoes inside a loop, which a script would not see."""
    tree, lines = ast.parse(trial.example.source), {echo.line for echo in trial.echoes}
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and node.lineno in lines:
            shown = ast.unparse(node.value)
            if not shown.startswith("print("):
                node.value = ast.parse(f"print(repr(({shown})))", mode="eval").body
    return ast.unparse(tree)


def _start_shown(trial: Trial) -> str:
    """The start of the echoed value, if the doctest shows only that and then `...`."""
    start, dots, rest = trial.example.want.strip().partition("...")
    text = trial.echoes[-1].text
    return start if dots and not rest and text.startswith(start) and not text.endswith(dots) else ""


def _observed(trial: Trial, expression: str) -> str:
    """An expression whose value is plain data, and holds as much as the doctest shows."""
    kind = trial.echoes[-1].kind
    if kind == "class":
        return ast.unparse(ast.parse(f"({expression}).__name__"))
    if isinstance(ast.parse(expression, mode="eval").body, ast.Tuple | ast.NamedExpr):
        expression = f"({expression})"
    if start := _start_shown(trial):
        return f"repr({expression})[:{len(start)}]"
    return expression if kind == "plain" else f"repr({expression})"


def _step(draft: Draft, trial: Trial, keep_value: bool) -> str:
    """The doctest as lines of a script. `keep_value` says that a later one uses `_`."""
    example, seen, expression = trial.example, trial.seen, _expression(trial.example.source)
    if seen.error:
        if not verifying.has_whole_message(example, seen):
            draft.any_message = True
        elif seen.error_text:
            draft.checks.add(Check.MESSAGE)
        return example.source
    echo = trial.echoes[-1] if expression and trial.echoes else None
    flags = verifying.leniency(example.want, seen.printed) or 0
    if seen.printed != (f"{echo.text}\n" if echo else ""):
        draft.checks.add(Check.OUTPUT)
        draft.any_spacing |= bool((example.flags | flags) & doctest.NORMALIZE_WHITESPACE)
    if flags & doctest.ELLIPSIS and not (echo and (echo.kind == "class" or _start_shown(trial))):
        draft.with_ellipsis.append(example)
    if not echo:
        return _with_echoes_printed(trial) if trial.echoes else example.source
    if keep_value:
        return f"_ = {expression}\n{_observed(trial, '_')}"
    observed = _observed(trial, expression)
    return example.source if observed == expression else observed


def _block(script: str) -> str:
    """A script as the value of a key in a case."""
    lines = script.split("\n")
    if not all(line.isprintable() for line in lines):
        return editing.scalar(script)
    return "|" + "".join(f"\n      {line}" if line else "\n" for line in lines)


def _as_call(draft: Draft, solution: Reference, source: str, trial: Trial) -> bool:
    """Fill in the draft as a `call:`, and say whether the source is one."""
    try:
        solution.read_call(source)
    except ValueError:
        return False
    draft.fields["call"] = editing.scalar(_expression(source))
    if trial.ending.arguments and not trial.seen.printed and not trial.seen.error:
        draft.checks.add(Check.ARGUMENTS)
    if trial.echoes:
        draft.answer = trial.echoes[-1].text
        draft.fields |= editing.expected_field(draft.answer)
    return True


def draft(solution: Reference, trials: list[Trial]) -> Draft | None:
    """The case for one piece, without its doctests that have an objection. None if none is left."""
    checking = [t for t in trials if not t.objection and not splitting.is_stateless(t.example)]
    is_whole = not any(trial.objection for trial in trials)
    if not checking or not (is_whole or any(trial.example.want for trial in checking)):
        return None
    trials = trials[: trials.index(checking[-1]) + 1]
    result = Draft([trial.example for trial in trials if not trial.objection])
    if trials[-1].ending.files:
        result.checks.add(Check.FILES)
    lines, raised = [], list[str]()
    for index, trial in enumerate(trials):
        if not trial.objection:
            keep_value = any("_" in t.example.used for t in trials[index + 1 :])
            lines.append(_step(result, trial, keep_value))
            raised += trial.seen.error_types[:1]
        elif not trial.seen.error:  # Its answer is not compared, but what follows may need it run.
            expression = _expression(trial.example.source)
            lines.append(f"_ = {expression}" if expression else trial.example.source)
    if len(lines) > 1 or not _as_call(result, solution, lines[0], trials[-1]):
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
