"""Watch a running test: what it compares, and which of the student's lines ran last."""

import contextlib
import functools
import operator
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from types import FrameType
from typing import Any, NoReturn

from grader.common.text import contrasted, shorten
from grader.worker.pytest_host import always_equal, stand_ins
from grader.worker.runtime.exceptions import without_addresses
from grader.worker.trace.showing import show

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Is": operator.is_,
    "IsNot": operator.is_not,
    "In": lambda item, whole: item in whole,
    "NotIn": lambda item, whole: item not in whole,
}
_OF_TWO = """
    Equal NotEqual AlmostEqual NotAlmostEqual CountEqual DictEqual ListEqual SetEqual TupleEqual
    SequenceEqual MultiLineEqual In NotIn Is IsNot IsInstance NotIsInstance Less LessEqual Greater
    GreaterEqual Regex NotRegex
"""
_OF_ONE = "True False IsNone IsNotNone"
_WITH_OLD_SPELLING = "Equal NotEqual AlmostEqual NotAlmostEqual"
_LONGEST_VALUE = 400
_MOST_EVENTS = 20_000
"""Following lines slows the student's code, so after this many their last line stays unknown."""
_HASHED = (set, frozenset, dict)
_MOCKS = "unittest.mock"
_TOOLS = ("_pytest", "pytest", "pathlib")
"""The modules of fixtures such as `capsys` and `tmp_path`, whose values tell a student nothing."""


@dataclass(frozen=True)
class FailedCheck:
    """What is known of an assertion at the moment when it fails."""

    message: str
    place: tuple[str, int]
    left: str = ""
    right: str = ""
    returned_by: tuple[frozenset[str], ...] = ()
    """For each value, the student's functions that returned that very object."""


class _Any:
    """The teacher's `mock.ANY`, as opposed to one that a student returns."""

    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


class Watch:
    """Records what one test compares.

    A rewritten test file calls `see`, `compare`, `own`, `decides`, `passed` and `fail`.
    """

    current: "Watch | None" = None

    def __init__(self, files: Container[str], teachers: Container[str]) -> None:
        self._files, self._teachers = files, teachers
        self.parameters: tuple[str, ...] = ()
        self.fixtures: tuple[str, ...] = ()
        self._returned_by: dict[int, set[str]] = defaultdict(set)
        """By each object's `id`, because keeping it alive could change what a test sees."""
        self._teachers_mocks: set[type] = set()
        self.place = "", 0
        self.liar = ""
        """The class of a value that claimed to equal anything."""
        self.liar_place = "", 0
        self._compared: tuple[object, ...] = ()
        self._inside = False
        self._events = 0

    @contextlib.contextmanager
    def following(self, test: object) -> Iterator[None]:
        """Note the values that a test is given, and follow the student's lines while it runs."""
        parameters = getattr(getattr(test, "callspec", None), "params", {})
        fixtures = {
            name: value
            for name, value in getattr(test, "funcargs", {}).items()
            if name not in parameters and not type(value).__module__.startswith(_TOOLS)
        }
        self.parameters, self.fixtures = _named(parameters), _named(fixtures)
        if sys.gettrace():  # A trace or a search for a fix is using it.
            yield
            return
        sys.settrace(self._follow)
        try:
            yield
        finally:
            sys.settrace(None)

    def _follow(self, frame: FrameType, event: str, argument: object) -> Any:
        self._events += 1
        if self._events > _MOST_EVENTS:
            self.place = "", 0
            sys.settrace(None)
            return None
        if frame.f_code.co_filename not in self._files:
            return None
        self.place = frame.f_code.co_filename, frame.f_lineno or 0
        if event == "return" and frame.f_back and frame.f_back.f_code.co_filename in self._teachers:
            self._returned_by[id(argument)].add(frame.f_code.co_name)
        return self._follow

    def passed(self) -> bool:
        self._compared = ()
        return True

    def decides(self, value: Any) -> Any:
        """Note what an assertion tests, where that is no comparison of two values."""
        self._compared = (value,)
        return value

    def see(self, value: Any) -> Any:
        if type(value) not in always_equal.PLAIN and not isinstance(value, list | dict | set):
            self.check(value, None)
        return value

    def own(self, value: object) -> object:
        return _Any() if value is sys.modules[_MOCKS].ANY else value

    def compare(self, name: str, left: object, right: object, decides: bool = False) -> object:
        """Compare two values. With `decides`, the comparison is an assertion's own."""
        place = self.place
        result = COMPARISONS[name](left, right)
        self.place = place
        if decides:
            self._compared = left, right
        if type(left) in always_equal.PLAIN and type(right) in always_equal.PLAIN:
            return result
        stand_ins.use_any((left, right))
        is_unequal = result is True if name.startswith("Not") else result is False
        if name not in ("Is", "IsNot") and not is_unequal:
            is_lookup = name in ("In", "NotIn") and type(right) in _HASHED
            self.check(left, None if is_lookup else right)
        return result

    def fail(self, *message: object) -> NoReturn:
        error = AssertionError(*message)
        self._remember(error, self._compared, str(message[0]) if message else "")
        raise error

    def _remember(self, error: BaseException, values: tuple[object, ...], message: str) -> None:
        """Attach the compared values to a failed assertion.

        Values are written at once, because a tear-down may change them.
        """
        place = self.place
        left, right, *_ = *map(_written, values), "", ""
        left, right = contrasted(left, right, _LONGEST_VALUE)
        returned_by = tuple(frozenset(self._returned_by[id(value)]) for value in values)
        vars(error)["_watched"] = FailedCheck(message, place, left, right, returned_by)
        self.place, self._compared = place, ()

    def check(self, left: object, right: object, as_number: bool = False) -> None:
        if self._inside or self.liar:
            return
        trace, self._inside = sys.gettrace(), True
        sys.settrace(None)  # Our questions are no part of what the student's code did.
        try:
            sides = list(always_equal.parts(left)), list(always_equal.parts(right))
            for side, other in (sides, sides[::-1]):
                stand_ins.use_any(side)
                met = set(map(type, other))
                for part in filter(self._is_suspect, side):
                    if always_equal.lies(part, type(part) in met, as_number):
                        self.liar, self.liar_place = type(part).__name__, self.place
                        return
        finally:
            self._inside = False
            sys.settrace(trace)

    def _is_suspect(self, value: object) -> bool:
        kind, mock = type(value), sys.modules[_MOCKS]
        if kind in (_Any, mock._Call, mock._CallList):
            return False
        if issubclass(kind, mock.NonCallableMock):  # It would record our questions as calls.
            root: Any = value
            while vars(root).get("_mock_new_parent") is not None:
                root = root._mock_new_parent
            return type(root) not in self._teachers_mocks
        code = getattr(kind.__eq__, "__code__", None)
        return not (code and code.co_filename in self._teachers)

    def mock_made(self, mock: object) -> None:
        """Note a new mock as the teacher's, unless it is the student's code that asks for it."""
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
        maker = next((file for file in files if file in self._files or file in self._teachers), "")
        if maker not in self._files:
            self._teachers_mocks.add(type(mock))  # Each mock has a class of its own.

    def asserting(self, name: str, run: Callable[[], object], given: Any, message: object) -> Any:
        """Run one of unittest's assertions on the values `given`."""
        if self._inside:
            return run()
        stand_ins.use_any(given)
        place, compared = self.place, self._compared
        self._inside, self._compared = True, ()
        try:
            run()
        except AssertionError as error:
            self.place = place
            is_verdict = name in ("True", "False") and given and type(given[0]) is bool
            shown = compared if is_verdict and compared else given
            self._remember(error, shown, str(message or ""))
            raise
        finally:
            self._inside, self.place = False, place
        left, right = [*given, None, None][:2]
        if name == "In" and type(right) in _HASHED:
            right = None
        if not name.startswith(("Not", "Is", "True", "False")):
            self.check(left, right, as_number=name == "AlmostEqual")
        return None


def _written(value: Any) -> str:
    """Write a compared value for the student.

    With the object's own `repr` where it has one, since that is how its author knows it.
    """
    kind: Any = type(value)
    text = show(value)
    if text.startswith("<") and kind.__repr__ is not object.__repr__:
        with contextlib.suppress(Exception):
            is_mock = issubclass(kind, sys.modules[_MOCKS].NonCallableMock)
            text = "<a mock>" if is_mock else without_addresses(repr(value))
    return text


def _named(values: Mapping[str, object]) -> tuple[str, ...]:
    """Write each value as `name = value`. It runs no code of theirs, as the test is yet to run."""
    return tuple(f"{name} = {shorten(show(each), _LONGEST_VALUE)}" for name, each in values.items())


def _labelling(start_subtest: Any) -> Any:
    """Make a subtest leave its message and parameters on the exception that ends it."""
    labels: list[str] = []  # Of all the subtests that are open, as they may be nested.

    @contextlib.contextmanager
    def subtest(owner: object, /, msg: object = None, **parameters: object) -> Iterator[None]:
        message = () if msg is None else (msg if type(msg) is str else show(msg),)
        depth = len(labels)
        labels.extend((*message, *_named(parameters)))
        with start_subtest(owner, msg, **parameters):
            try:
                yield
            except BaseException as error:
                vars(error)["_subtest"] = shorten(", ".join(labels), _LONGEST_VALUE)
                raise
            finally:
                del labels[depth:]

    return subtest


def _watched(name: str, count: int, method: Any) -> Any:
    code = method.__code__
    parameters = code.co_varnames[1 : code.co_argcount]

    @functools.wraps(method)
    def assertion(case: object, /, *arguments: object, **keywords: object) -> Any:
        run = functools.partial(method, case, *arguments, **keywords)
        if Watch.current is None:
            return run()
        named = dict(zip(parameters, arguments, strict=False)) | keywords
        given = tuple(named.get(each) for each in parameters[:count])
        return Watch.current.asserting(name, run, given, named.get("msg"))

    return assertion


@functools.cache  # Once is enough.
def watch_unittest() -> None:
    import unittest.mock

    for count, names in ((1, _OF_ONE), (2, _OF_TWO)):
        for name in names.split():
            method = getattr(unittest.TestCase, f"assert{name}")
            setattr(unittest.TestCase, f"assert{name}", _watched(name, count, method))
    for name in _WITH_OLD_SPELLING.split():  # Python 3.12 dropped these, and courses have not.
        setattr(unittest.TestCase, f"assert{name}s", getattr(unittest.TestCase, f"assert{name}"))
    case: Any = unittest.TestCase
    case.subTest = _labelling(case.subTest)
    if subtests := getattr(sys.modules["pytest"], "Subtests", None):  # A kit may lack it.
        subtests.test = _labelling(subtests.test)
    _watch_mocks(unittest.mock._Call, unittest.mock.NonCallableMock)


def _watch_mocks(call: Any, mock: Any) -> None:
    equal, initialise = call.__eq__, mock.__init__

    @functools.wraps(initialise)
    def made(new: object, /, *arguments: object, **keywords: object) -> None:
        if Watch.current:
            Watch.current.mock_made(new)
        initialise(new, *arguments, **keywords)

    def calls_equal(one: object, other: object) -> object:
        result = equal(one, other)
        if result is True and Watch.current:
            Watch.current.check(one, other)
        return result

    call.__eq__, mock.__init__ = calls_equal, made
