"""Read one written case, in any of its forms, into steps."""

import contextlib
import itertools
import re
import shlex
from dataclasses import dataclass, replace
from typing import Any

from grader.common.errors import InputError
from grader.exercise import scripts
from grader.exercise.document import Faults, Node
from grader.exercise.exercise import Exercise
from grader.exercise.hooks.hook_results import PLAIN_DATA, is_plain
from grader.exercise.model import Case, Check, Group
from grader.exercise.solution.reference import read_literal
from grader.protocol import values
from grader.protocol.steps import Call, Program, Statement, Step

CASE_KEYS = (
    "name",
    "why",
    "expected",
    "raises",
    "call",
    "calls",
    "script",
    "stdin",
    "argv",
    "matches",
)


@dataclass(frozen=True)
class CaseReader:
    exercise: Exercise

    def read(self, group: Group, default_name: str, node: Node, faults: Faults) -> Case | None:
        before = len(faults)
        parameters = self.exercise.reference.parameters
        entries = node.entries((*parameters, *CASE_KEYS), faults)
        # A parameter called `name` or `expected` has the key, unless the case is in another form.
        is_script = "script" in entries and "script" not in parameters
        taken = () if is_script or entries.keys() & {"call", "calls"} else parameters
        own = {key: each for key, each in entries.items() if key in CASE_KEYS and key not in taken}
        arguments = {key: each for key, each in entries.items() if key not in own}
        steps = self._steps(node, own, arguments, faults, quiet=len(faults) > before)
        texts = {key: own[key].text() for key in ("name", "why") if key in own}
        if len(faults) > before:
            return None
        is_program = isinstance(steps[0], Program)
        if is_program and group.checks and not group.checks & {Check.OUTPUT, Check.FILES}:
            raise node.fault(
                "a program is judged by what it prints. Add `output` to `checks`, or `files`."
            )
        stated: tuple[Any, ...] = ()
        if "expected" in own:
            stated = (_lines(own["expected"]),) if is_program else _readings(own["expected"])
        return Case(
            group,
            texts.get("name") or default_name,
            steps,
            own.get("expected", node).place,
            stdin=_lines(own["stdin"]) if "stdin" in own else "",
            why=texts.get("why", ""),
            raises=tuple(e.text() for e in own["raises"].one_or_more()) if "raises" in own else (),
            stated=stated,
            matches=_pattern(own["matches"]) if "matches" in own else "",
        )

    def _steps(
        self,
        node: Node,
        own: dict[str, Node],
        arguments: dict[str, Node],
        faults: Faults,
        quiet: bool,
    ) -> tuple[Step, ...]:
        """Read the steps. With `quiet`, a missing argument is a misspelt key, reported already."""
        forms = [key for key in ("call", "calls", "script", "argv") if key in own]
        if len(forms) > 1 or (forms and arguments):
            other = f"`{forms[1]}`" if len(forms) > 1 else "the arguments"
            raise own[forms[0]].fault(f"give either `{forms[0]}` or {other}, not both.")
        if "call" in own:
            return (self._written_call(own["call"]),)
        if "calls" in own:
            items = own["calls"].items("a call")
            if not items or "expected" in own:
                raise own["calls"].fault("list one or more calls, with no `expected` beside them.")
            return tuple(self._one_of_several(item, faults) for item in items)
        if "script" in own:
            return self._script(own["script"])
        if "argv" in own or ("stdin" in own and not arguments):
            return (Program(_words(own["argv"]) if "argv" in own else ()),)
        return (self._named_call(node, arguments, faults, quiet),)

    def _one_of_several(self, item: Node, faults: Faults) -> Call:
        entries = item.entries((*self.exercise.reference.parameters, "call"), faults)
        if "call" not in entries:
            return self._named_call(item, entries, faults, quiet=False)
        if len(entries) > 1:
            raise entries["call"].fault("give either `call` or the arguments, not both.")
        return self._written_call(entries["call"])

    def _script(self, node: Node) -> tuple[Statement, ...]:
        try:
            steps = scripts.statements(self.exercise.reference, _lines(node))
        except SyntaxError as error:
            raise InputError(
                f"{node.place_of_line(error.lineno or 1)}: the script is not valid Python "
                f"({error.msg}). Start it with `script: |`, and write a statement on each line."
            ) from None
        if not steps:
            raise node.fault("the script is empty. Write a statement on each line below it.")
        return steps

    def _written_call(self, node: Node) -> Call:
        try:
            return self.parsed(self.exercise.reference.read_call(node.text()))
        except ValueError as error:
            raise node.fault(f"{error}.") from None

    def _named_call(self, node: Node, given: dict[str, Node], faults: Faults, quiet: bool) -> Call:
        main = self.exercise.reference.main
        named: dict[str, Any] = dict.fromkeys(given)
        for name, entry in given.items():
            with faults.collect():
                named[name] = self._argument(name, entry)
        if quiet:
            return Call("")
        if main is None:
            raise node.fault("this case runs nothing. Give it a `call`, a `script` or `stdin`.")
        try:
            return _plain(main.from_parameters(named))
        except ValueError as error:
            raise node.fault(f"{error}.") from None

    def parsed(self, call: Call) -> Call:
        """The call after the `parse` hook has checked its arguments. Raises ValueError."""
        hooks = self.exercise.hooks
        if "parse" in hooks and self.exercise.hooks_for(call):
            names = itertools.chain(self.exercise.reference.parameters, itertools.repeat(""))
            pairs = zip(names, call.arguments, strict=False)
            call = replace(
                call,
                arguments=tuple(hooks.call("parse", *pair) for pair in pairs),
                keywords={name: hooks.call("parse", name, v) for name, v in call.keywords.items()},
            )
        return _plain(call)

    def _argument(self, name: str, node: Node) -> Any:
        if "parse" not in self.exercise.hooks:
            if not node.written:
                raise node.fault(f'`{name}` has no value. Write one, or "" or null.')
            return node.data(convert=True)
        try:
            return self.exercise.hooks.call("parse", name, node.data(convert=False))
        except ValueError as error:
            raise node.fault(f"{error}.") from None


def _lines(node: Node) -> str:
    """Text, or a list of lines, ending as a line typed at a terminal does."""
    if node.is_list:
        return "".join(f"{item.exact_text()}\n" for item in node.items("a line"))
    text = node.exact_text()
    return text if not text or text.endswith("\n") else f"{text}\n"


def _pattern(node: Node) -> str:
    pattern = node.exact_text().removesuffix("\n")
    if "\b" in pattern:  # What YAML makes of \b between double quotes.
        raise node.fault("`matches` has a backspace in it. Put it in single quotes, not double.")
    try:
        matches_nothing = re.search(pattern, "")
    except (re.error, OverflowError) as error:
        raise node.fault(
            f"`matches` is not a regular expression ({error}). Put a backslash before a sign "
            "that stands for itself, as in '\\(4\\)'."
        ) from None
    if matches_nothing:
        raise node.fault(
            "code that prints nothing would pass `matches`. Have it require some text."
        )
    return pattern


def _words(node: Node) -> tuple[str, ...]:
    if node.is_list:
        return tuple(item.exact_text() for item in node.items("an argument"))
    try:
        return tuple(shlex.split(node.text()))
    except ValueError:
        raise node.fault("`argv` has an unclosed quote. Write it as a list.") from None


def _plain(call: Call) -> Call:
    try:
        plain = is_plain(tuple(call.given))
    except values.TooBig:
        raise ValueError(
            "the arguments are too large or too deeply nested; simplify them"
        ) from None
    if not plain:
        raise ValueError(f"arguments must be {PLAIN_DATA}")
    return call


def _readings(node: Node) -> tuple[Any, ...]:
    """Each way to read `expected`. It is only checked, so it may be YAML or a Python literal."""
    readings = [node.data(convert=True)]
    sources = [node.written, readings[0]] if isinstance(readings[0], str) else [node.written]
    for source in sources:
        with contextlib.suppress(SyntaxError, ValueError):
            readings.append(read_literal(source))
    if str(readings[0]).lower() in ("yes", "no"):
        readings.append(str(readings[0]).lower() == "yes")
    return tuple(readings)
