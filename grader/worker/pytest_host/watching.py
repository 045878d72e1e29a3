"""Watch a running test: what it compares, and which of the student's lines ran last."""

import contextlib
import functools
import operator
import sys
from collections.abc import Callable, Container, Iterator
from types import FrameType
from typing import Any

from grader.common.text import shorten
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
_MOCKS = "unittest.mock"


class _Any:
    """The teacher's `mock.ANY`, as opposed to one that a student returns."""

    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


class Watch:
    """Records what one test compares.

    A rewritten test file calls `see`, `compare`, `own`, `begin`, `value` and `failed`.
    """

    current: "Watch | None" = None

    def __init__(self, files: Container[str], teachers: Container[str], mocks: bool) -> None:
        """`mocks` says that the student's own code makes mocks."""
        self._files, self._teachers, self._mocks = files, teachers, mocks
        self.place = "", 0
        self.liar = ""
        """The class of a value that claimed to equal anything."""
        self.liar_place = "", 0
        self._compared: tuple[object, ...] = ()
        self._inside = False
        self._events = 0

    @contextlib.contextmanager
    def following(self) -> Iterator[None]:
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
        return self._follow

    def begin(self) -> bool:
        self._compared = ()
        return True

    def value(self, value: Any) -> Any:
        """What an `assert` tests, where that is no comparison."""
        self._compared = (value,)
        return self.see(value)

    def see(self, value: Any) -> Any:
        if type(value) not in always_equal.PLAIN and not isinstance(value, list | dict | set):
            self.check(value, None)
        return value

    def own(self, value: object) -> object:
        return _Any() if value is sys.modules[_MOCKS].ANY else value

    def compare(self, name: str, left: object, right: object) -> object:
        place = self.place
        result = COMPARISONS[name](left, right)
        self.place, self._compared = place, (left, right)
        if type(left) in always_equal.PLAIN and type(right) in always_equal.PLAIN:
            return result
        stand_ins.use_any((left, right))
        is_unequal = result is (name in ("NotEq", "NotIn"))
        if name not in ("Is", "IsNot") and not is_unequal:
            is_lookup = name in ("In", "NotIn") and type(right) in (set, frozenset, dict)
            self.check(left, None if is_lookup else right)
        return result

    def failed(self, *message: object) -> AssertionError:
        error = AssertionError(*message)
        self._remember(error, self._compared, str(message[0]) if message else "")
        return error

    def _remember(self, error: BaseException, values: tuple[object, ...], message: str) -> None:
        """Attach the compared values to a failed assertion.

        Values are written at once, because a tear-down may change them.
        """
        place = self.place
        left, right, *_ = *map(_written, values), "", ""
        vars(error)["_watched"] = left, right, message, place
        self.place = place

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
                for part in side:
                    if self._is_suspect(part) and always_equal.lies(
                        part, type(part) in met, as_number
                    ):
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
            return self._mocks
        code = getattr(kind.__eq__, "__code__", None)
        return not (code and code.co_filename in self._teachers)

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
            self._remember(
                error, compared if is_verdict and compared else given, str(message or "")
            )
            raise
        finally:
            self._inside, self.place = False, place
        left, right = [*given, None, None][:2]
        if name == "In" and type(right) in (set, frozenset, dict):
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
    return shorten(text, _LONGEST_VALUE)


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


def watch_unittest() -> None:
    import unittest.mock

    for count, names in ((1, _OF_ONE), (2, _OF_TWO)):
        for name in names.split():
            method = getattr(unittest.TestCase, f"assert{name}")
            setattr(unittest.TestCase, f"assert{name}", _watched(name, count, method))
    for name in _WITH_OLD_SPELLING.split():  # Python 3.12 dropped these, and courses have not.
        setattr(unittest.TestCase, f"assert{name}s", getattr(unittest.TestCase, f"assert{name}"))
    call: Any = unittest.mock._Call
    equal = call.__eq__

    def calls_equal(one: object, other: object) -> object:
        result = equal(one, other)
        if result is True and Watch.current:
            Watch.current.check(one, other)
        return result

    call.__eq__ = calls_equal
