"""Read one written case, in any of its forms, into steps."""

import ast
import contextlib
import itertools
import re
import shlex
import textwrap
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from grader.common.errors import InputError
from grader.exercise.document import Faults, Node
from grader.exercise.exercise import Exercise
from grader.exercise.hooks.hook_results import PLAIN_DATA, WrongResult, plain
from grader.exercise.model import Case, Check, Group
from grader.exercise.solution.parsing import global_names, taken_from
from grader.exercise.solution.reference import Reference, read_literal
from grader.protocol import values
from grader.protocol.steps import Call, Program, Statement, Step

_FORMS = ("call", "calls", "script", "argv")
CASE_KEYS = ("name", "why", "expected", "raises", *_FORMS, "stdin", "matches")


@dataclass(frozen=True)
class CaseReader:
    exercise: Exercise

    def read(self, group: Group, default_name: str, node: Node) -> Case:
        """Read a case. One InputError has all of its faults."""
        faults, parameters = Faults(), self.exercise.reference.parameters
        entries = node.entries((*parameters, *CASE_KEYS), faults)
        # A parameter called `name` or `expected` has the key, unless the case is in another form.
        is_script = "script" in entries and "script" not in parameters
        taken = () if is_script or entries.keys() & {"call", "calls"} else parameters
        own = {key: each for key, each in entries.items() if key in CASE_KEYS and key not in taken}
        arguments = {key: each for key, each in entries.items() if key not in own}
        readers = {"name": Node.text, "why": Node.text, "raises": Node.texts}
        settings = faults.read(own, readers | {"stdin": _lines, "matches": _pattern})
        with faults.collect():
            steps = self._steps(node, own, arguments, faults)
        faults.stop()
        is_program = isinstance(steps[0], Program)
        if is_program and group.checks and not group.checks & {Check.OUTPUT, Check.FILES}:
            raise node.fault(
                "a program is judged by what it prints. Add `output` to `checks`, or `files`."
            )
        if expected := own.get("expected"):
            settings["stated"] = (_lines(expected),) if is_program else _readings(expected)
        name = settings.pop("name", "") or default_name
        return Case(group, name, steps, (expected or node).place, **settings)

    def _steps(
        self, node: Node, own: dict[str, Node], arguments: dict[str, Node], faults: Faults
    ) -> tuple[Step, ...]:
        forms = [key for key in _FORMS if key in own]
        if len(forms) > 1 or (forms and arguments):
            other = f"`{forms[1]}`" if len(forms) > 1 else "the arguments"
            raise own[forms[0]].fault(f"give either `{forms[0]}` or {other}, not both.")
        if "call" in own:
            with own["call"].blamed():
                return (self.parsed(self.exercise.reference.read_call(own["call"].text())),)
        if "calls" in own:
            items = own["calls"].items("a call")
            if not items or "expected" in own:
                raise own["calls"].fault("list one or more calls, with no `expected` beside them.")
            return tuple(self._one_of_several(item, faults) for item in items)
        if "script" in own:
            return self._script(own["script"])
        if "argv" in own or ("stdin" in own and not arguments):
            return (Program(_words(own["argv"]) if "argv" in own else ()),)
        named = faults.read(arguments, {name: partial(self._argument, name) for name in arguments})
        if faults:  # A missing argument may be a misspelt key, which is reported already.
            return (Call(""),)
        if (main := self.exercise.reference.main) is None:
            raise node.fault("this case runs nothing. Give it a `call`, a `script` or `stdin`.")
        with node.blamed():
            return (_plain(main.from_parameters(named)),)

    def _one_of_several(self, item: Node, faults: Faults) -> Step:
        arguments = item.entries((*self.exercise.reference.parameters, "call"), faults)
        own = {"call": arguments.pop("call")} if "call" in arguments else {}
        return self._steps(item, own, arguments, faults)[0]

    def _script(self, node: Node) -> tuple[Statement, ...]:
        try:
            steps = statements(self.exercise.reference, _lines(node))
        except SyntaxError as error:
            raise InputError(
                f"{node.place_of_line(error.lineno or 1)}: the script is not valid Python "
                f"({error.msg}). Start it with `script: |`, and write a statement on each line."
            ) from None
        if not steps:
            raise node.fault("the script is empty. Write a statement on each line below it.")
        return steps

    def parsed(self, call: Call) -> Call:
        """Put a call's arguments through the `parse` hook. Raises ValueError."""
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
        with node.blamed():
            return self.exercise.hooks.call("parse", name, node.data(convert=False))


def _lines(node: Node) -> str:
    """Read text or a list of lines. Every line ends with a newline, as if typed."""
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
        plain(tuple(call.given))
    except values.TooBig:
        raise ValueError(
            "the arguments are too large or too deeply nested; simplify them"
        ) from None
    except WrongResult:
        raise ValueError(f"arguments must be {PLAIN_DATA}") from None
    return call


def _readings(node: Node) -> tuple[Any, ...]:
    """Read `expected` both as YAML and as a Python literal. Either may match the reference."""
    readings = [node.data(convert=True)]
    sources = [node.written, readings[0]] if isinstance(readings[0], str) else [node.written]
    for source in sources:
        with contextlib.suppress(SyntaxError, ValueError):
            readings.append(read_literal(source))
    if str(readings[0]).lower() in ("yes", "no"):
        readings.append(str(readings[0]).lower() == "yes")
    return tuple(readings)


def _source(text: str, node: ast.stmt) -> str:
    if decorators := getattr(node, "decorator_list", None):
        return "\n".join(text.split("\n")[decorators[0].lineno - 1 : node.end_lineno])
    return str(ast.get_source_segment(text, node))


def statements(reference: Reference, text: str) -> tuple[Statement, ...]:
    """Split a script into steps, each with the names that it takes from the submission.

    A SyntaxError's line counts from the script's start.
    """
    text = textwrap.dedent(text)
    try:
        compile(text, "script", "exec", dont_inherit=True)
    except (ValueError, RecursionError, MemoryError):
        raise SyntaxError("it is too complex, or is not text") from None
    steps: list[Statement] = []
    own: set[str] = set()
    modules: list[ast.stmt] = []  # After `import bank`, any later statement may use `bank.Jar`.
    for node in ast.parse(text).body:
        source = _source(text, node)
        read, bound = global_names(source)
        outside = read - own
        names = outside | taken_from({reference.path.stem}, ast.Module([*modules, node], []))
        modules += (each for each in ast.walk(node) if isinstance(each, ast.Import))
        unknown = outside - set(reference.names)
        imports = [line for name, line in reference.imports if name in unknown or name == "*"]
        own |= bound
        steps.append(
            Statement(
                source,
                tuple(name for name in reference.names if name in names),
                tuple(imports) if unknown else (),
                isinstance(node, ast.Expr),
            )
        )
    return tuple(steps)
