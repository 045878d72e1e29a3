"""Put modules back as they were after loading, for a top level too slow to run for each case.

Some state, such as a generator's, cannot be put back. That is watched instead, so that the caller
knows when nothing but a real load will do. Containers and attributes are reached through the
built-in types' own methods, since a student's subclass may refuse or do something else.
"""

import contextlib
import functools
import gc
import io
import itertools
import operator
import random
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from types import CellType, CodeType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

MOST_ITEMS = 20_000
"""Past this, a container is taken for a lookup table, and only its length is watched."""

UNCHANGING = frozenset({type(None), bool, int, float, complex, str, bytes, range, CodeType})
_CONTAINERS = (OrderedDict, dict, list, set, deque, tuple, frozenset)
_Cached = type(functools.cache(len))
_SHARED_PACKAGES = ("grader", "logging", "typing", "_frozen_importlib", "_abc")
_ABSENT = object()


def is_shared(kind: type) -> bool:
    """Whether it is a type whose objects a real load does not renew either."""
    return kind is ModuleType or str(kind.__module__).partition(".")[0] in _SHARED_PACKAGES


def _same(these: list[Any], those: list[Any]) -> bool:
    return len(these) == len(those) and all(map(operator.is_, these, those))


def _contents(base: Any, container: Any) -> list[Any]:
    """List what a container holds. A dict's keys and values alternate."""
    if issubclass(base, dict):
        return list(itertools.chain.from_iterable(base.items(container)))
    return list(base.__iter__(container))


def _refill(base: Any, container: Any, saved: list[Any]) -> None:
    if _same(_contents(base, container), saved):
        return
    base.clear(container)
    if issubclass(base, dict):
        for key, value in zip(saved[::2], saved[1::2], strict=True):
            base.__setitem__(container, key, value)
    else:
        (base.update if base is set else base.extend)(container, saved)


def _reset_class(owner: type, saved: dict[str, Any]) -> None:
    for name in vars(owner).keys() - saved.keys():
        type.__delattr__(owner, name)
    for name, value in saved.items():
        if vars(owner).get(name, _ABSENT) is not value:
            type.__setattr__(owner, name, value)


def _read(slot: Any, owner: object) -> object:
    try:
        return slot.__get__(owner)
    except (AttributeError, ValueError):
        return _ABSENT


def _write(slot: Any, owner: object, value: object) -> None:
    if _read(slot, owner) is value:
        return
    if value is _ABSENT:
        slot.__delete__(owner)
    else:
        slot.__set__(owner, value)


def _progress(item: Any) -> object:
    """How far along an object is, where it keeps that in C and not in another object."""
    if frame := getattr(item, "gi_frame", None):
        return frame.f_lasti
    if isinstance(item, io.StringIO | io.BytesIO):
        return item.tell(), item.getvalue()
    if isinstance(item, itertools.count):
        return repr(item)
    with contextlib.suppress(TypeError), memoryview(item) as view:
        return view.tobytes()
    return operator.length_hint(item) if hasattr(item, "__length_hint__") else None


class Snapshot:
    """Everything that the modules can reach, as it is at this moment."""

    def __init__(self, modules: list[ModuleType]) -> None:
        self._names = {module.__name__ for module in modules}
        self._undo: list[Callable[[], object]] = []
        self._unchanged: list[Callable[[], bool]] = []
        self._room = MOST_ITEMS
        self._add(random.setstate, random.getstate())
        waiting: deque[Any] = deque(vars(module) for module in modules)
        seen: dict[int, object] = {id(__builtins__): __builtins__}
        while waiting:
            item = waiting.popleft()
            if type(item) not in UNCHANGING and id(item) not in seen:
                seen[id(item)] = item
                try:
                    waiting += self._remember(item)
                except Exception:  # What cannot be read cannot be vouched for.
                    self._unchanged.append(lambda: False)

    def restore(self) -> bool:
        """Put back all that can be. Returns whether that was everything, and never raises."""
        complete = True
        for step in self._undo:
            try:
                step()
            except Exception:
                complete = False
        try:
            return complete and all(unchanged() for unchanged in self._unchanged)
        except Exception:
            return False

    def _add(self, undo: Callable[..., object], *arguments: object) -> None:
        self._undo.append(functools.partial(undo, *arguments))

    def _watch(self, measure: Callable[[], object]) -> None:
        before = measure()
        self._unchanged.append(lambda: measure() == before)

    def _remember(self, item: Any) -> Iterable[object]:
        """Record how to put one object back, and return those that it leads to."""
        kind = type(item)
        if is_shared(kind):
            return ()
        if issubclass(kind, type | FunctionType) and item.__module__ not in self._names:
            return ()
        if issubclass(kind, type):
            self._add(_reset_class, item, dict(vars(item)))
            return [*vars(item).values(), *item.__bases__]
        if kind is CellType:
            return self._slots(item, [vars(kind)["cell_contents"]])
        if kind is FunctionType:
            slots = [vars(kind)[name] for name in ("__defaults__", "__kwdefaults__")]
            return [*self._slots(item, slots), vars(item), item.__closure__]
        if kind is _Cached:
            return self._cache(item)
        return [*self._attributes(item), *self._insides(item), kind]

    def _slots(self, item: object, slots: list[Any]) -> list[object]:
        held = [_read(slot, item) for slot in slots]
        for slot, value in zip(slots, held, strict=True):
            self._add(_write, slot, item, value)
        return held

    def _attributes(self, item: object) -> list[object]:
        slots = [
            slot
            for owner in type(item).__mro__
            if "__slots__" in vars(owner)
            for slot in vars(owner).values()
            if type(slot) is MemberDescriptorType
        ]
        held = self._slots(item, slots)
        with contextlib.suppress(AttributeError):
            held.append(object.__getattribute__(item, "__dict__"))
        return held

    def _cache(self, cached: Any) -> Iterable[object]:
        info = cached.cache_info()
        if not info.currsize:
            self._add(cached.cache_clear)
        elif info.maxsize is None:
            return gc.get_referents(cached)  # Its entries are a plain dict among these.
        else:
            self._watch(lambda: cached.cache_info()[1:])  # All but the count of hits.
            links = gc.get_referents(cached)
            return [vars(cached), *(part for part in links if type(part) is not dict)]
        return [vars(cached)]

    def _insides(self, item: Any) -> Iterable[object]:
        """What the object holds besides its attributes."""
        kind = type(item)
        base: Any = next((base for base in _CONTAINERS if issubclass(kind, base)), None)
        if base is not None:
            if base.__len__(item) > self._room:
                self._watch(lambda: base.__len__(item))
                return ()
            self._room -= base.__len__(item)
            saved = _contents(base, item)
            if base not in (tuple, frozenset):
                self._add(_refill, base, item, saved)
            return saved
        if issubclass(kind, bytearray):
            self._add(bytearray.__setitem__, item, slice(None), bytearray.copy(item))
        elif issubclass(kind, random.Random) and kind is not random.SystemRandom:
            self._add(random.Random.setstate, item, random.Random.getstate(item))
        elif kind.__module__ not in self._names:
            self._watch(lambda: _progress(item))
            parts = gc.get_referents(item)
            self._unchanged.append(lambda: _same(gc.get_referents(item), parts))
            return parts
        return ()
