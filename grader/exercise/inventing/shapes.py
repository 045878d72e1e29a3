"""Learn what all of a function's written inputs share, so that a search asks nothing unfair.

A task's rules, such as "the list is sorted" or "no two ages are equal", are written nowhere that
we can read. So whatever holds in every written case is taken to be one of them.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, permutations
from typing import Any

Rule = Callable[[Any], object]
COLLECTIONS = (list, tuple, set, frozenset, dict)
SIZED = (*COLLECTIONS, str)
_NUMBERS = (int, float)
_USUAL_CEILINGS = (1, 12, 23, 31, 59, 100, 255)
"""If the largest number written is one of these, it is probably the largest allowed."""
_ENOUGH_FOR_A_FIXED_LENGTH = 3
_MOST_RELATED_FIELDS = 12
"""Every pair of fields is compared, which would take too long in a wider record."""


def parts(value: Any) -> list[Any]:
    """A collection's items, in a fixed order. A dict's are its (key, value) pairs."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return list(value.items() if isinstance(value, dict) else value)


def fields_of(record: Any) -> dict[Any, Any]:
    return dict(record if isinstance(record, dict) else enumerate(record))


def _holds(rule: Rule, value: Any) -> bool:
    try:
        return bool(rule(value))
    except (TypeError, LookupError):  # It makes no sense for this value.
        return False


def _unique(values: Iterable[Any]) -> list[Any]:
    return list({repr(value): value for value in values}.values())


def _distinct(items: Any) -> bool:
    return len(_unique(items)) == len(items)


def _ascending(items: Any) -> bool:
    return all(one <= other for one, other in pairwise(items))


def _descending(items: Any) -> bool:
    return all(one >= other for one, other in pairwise(items))


def _in_column(rule: Rule, key: Any, records: Any) -> object:
    return rule([record[key] for record in parts(records)])


def _between(relation: Callable[[Any, Any], object], one: Any, other: Any, record: Any) -> object:
    fields = fields_of(record)
    return one not in fields or other not in fields or relation(fields[one], fields[other])


_RELATIONS: tuple[Callable[[Any, Any], object], ...] = (
    lambda one, other: len(one) == len(other),
    lambda rows, other: type(rows) is list and len(rows[0]) == len(other),
    lambda index, items: 0 <= index < len(items),
    lambda count, items: 0 <= count <= len(items),
    lambda item, items: item in items,
    lambda low, high: type(low) in _NUMBERS and low <= high,
    lambda one, other: type(one) not in _NUMBERS or one != other,
)


def _layout(text: str) -> str:
    """Reduce text to its pattern of words and numbers: `2024-01-31` gives `9-9-9`."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text))


def _number_rules(numbers: list[Any]) -> Iterator[Rule]:
    yield from (lambda n: n >= 0, lambda n: n <= 0, lambda n: n != 0)
    if (largest := max(numbers)) in _USUAL_CEILINGS and len(set(numbers)) > 1:
        yield lambda n: n <= largest
    if all(0 <= n <= 1 for n in numbers) and any(0 < n < 1 for n in numbers):
        yield lambda n: n <= 1


def _text_rules(texts: list[str], in_record: bool) -> Iterator[Rule]:
    alphabet, words = set("".join(texts)), set(texts)
    yield lambda text: set(text) <= alphabet
    yield from (str.islower, str.isupper, str.istitle)
    yield from (lambda text: text == text.strip(), lambda text: "  " not in text)
    if len(words) > 1:
        yield lambda text: _layout(text) == _layout(texts[0])
    yield lambda text: len(text) == 1
    # Words that keep coming back are a vocabulary, such as "M" and "F", or "asc" and "desc".
    if len(texts) >= 2 * len(words) or (in_record and len(texts) > len(words)):
        yield lambda text: text in words


def _size_rules(values: list[Any]) -> Iterator[Rule]:
    yield from (lambda value: len(value) >= 1, lambda value: len(value) >= 2)
    if len(_unique(values)) >= _ENOUGH_FOR_A_FIXED_LENGTH:
        yield lambda value: len(value) == len(values[0])


def _order_rules(values: list[Any], columns: Iterable[Any]) -> Iterator[Rule]:
    if all(len(value) < 2 for value in values):
        return  # These would hold whatever the task's rules are.
    rules: list[Rule] = [_distinct]
    if all(isinstance(value, list | tuple | str) for value in values):
        rules += [_ascending, _descending]
    yield from rules
    yield from (partial(_in_column, rule, key) for rule in rules for key in columns)


_TABLE_RULES: tuple[Rule, ...] = (
    lambda rows: len({len(row) for row in rows}) <= 1,
    lambda rows: all(len(row) == len(rows) for row in rows),
)


def _are_records(values: list[Any], nested: bool) -> bool:
    """Whether each position or key has a meaning of its own, as in a (name, age) pair."""
    if not values or not all(isinstance(value, list | tuple | dict) for value in values):
        return False
    first = fields_of(values[0])
    if not first or any(fields_of(value).keys() != first.keys() for value in values):
        return False
    if all(isinstance(value, dict) for value in values):
        return len(values) > 1
    mixed = len({type(field) for field in first.values()} - {float}) > 1
    return mixed or (nested and isinstance(values[0], tuple))


class Shape:
    """What the values written at one place share: a parameter, its items, or a field of those."""

    def __init__(self, values: list[Any], *, record: bool = False, in_record: bool = False) -> None:
        self.written = _unique(values)
        self.fields: dict[Any, Shape] = {}
        self.items: Shape | None = None
        self._types = {type(value) for value in values}
        self._rules: list[tuple[tuple[type, ...], Rule]] = []
        self._fitted: dict[object, bool] = {}
        if record:
            self._learn_fields(values, in_record)
            return
        if numbers := [value for value in values if type(value) in _NUMBERS]:
            self._keep(_NUMBERS, numbers, _number_rules(numbers))
        if texts := [value for value in values if isinstance(value, str)]:
            self._keep((str,), texts, _text_rules(texts, in_record))
            self._keep((str,), texts, [*_size_rules(texts), *_order_rules(texts, ())])
        if collections := [value for value in values if isinstance(value, COLLECTIONS)]:
            self._learn_items(collections)

    def _keep(self, types: tuple[type, ...], values: list[Any], rules: Iterable[Rule]) -> None:
        self._rules += [(types, rule) for rule in rules if all(_holds(rule, v) for v in values)]

    def _learn_fields(self, records: list[Any], nested: bool) -> None:
        rows = [fields_of(record) for record in records]
        for key in dict.fromkeys(key for row in rows for key in row):
            column = [row[key] for row in rows if key in row]
            self.fields[key] = Shape(column, record=_are_records(column, nested), in_record=nested)
        if len(self.fields) <= _MOST_RELATED_FIELDS:
            pairs = list(permutations(self.fields, 2))
            rules = (partial(_between, each, *pair) for pair in pairs for each in _RELATIONS)
            self._keep(COLLECTIONS, records, rules)

    def _learn_items(self, collections: list[Any]) -> None:
        items = [item for value in collections for item in parts(value)]
        are_records = _are_records(items, nested=True)
        self.items = Shape(items, record=are_records, in_record=are_records)
        rules = [*_size_rules(collections), *_order_rules(collections, self.items.fields)]
        if any(isinstance(item, list | tuple) for item in items):
            rules += _TABLE_RULES
        elif any(len(value) > 1 for value in collections):
            rules.append(_TABLE_RULES[0])  # The rows of a grid may be text.
        self._keep(COLLECTIONS, collections, rules)

    def fits(self, value: Any) -> bool:
        """Whether the value keeps every rule. Answers for words, numbers and pairs are cached."""
        kinds = set(map(type, value)) if type(value) is tuple else {type(value)}
        if not kinds <= {int, str}:  # Other values may be equal and yet differ, as 1.0 and True do.
            return self._fits(value)
        if value not in self._fitted:
            self._fitted[value] = self._fits(value)
        return self._fitted[value]

    def _fits(self, value: Any) -> bool:
        if type(value) not in self._types:
            return False
        if not all(_holds(rule, value) for types, rule in self._rules if type(value) in types):
            return False
        if self.fields:
            fields = fields_of(value)
            if type(value) is not dict and len(fields) != len(self.fields):
                return False
            return all(k in self.fields and self.fields[k].fits(v) for k, v in fields.items())
        if self.items and isinstance(value, COLLECTIONS):
            return all(map(self.items.fits, parts(value)))
        return True


def of_calls(calls: Sequence[dict[str, Any]]) -> Shape:
    """Learn the shape of calls, given as arguments by name. A repeated call counts once."""
    return Shape(_unique(calls), record=True)
