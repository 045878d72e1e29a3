"""Put modules back as they were after loading, for a top level too slow to run for each case."""

from collections import deque
from collections.abc import Callable
from functools import partial
from types import CellType, FunctionType, ModuleType
from typing import Any

MOST_ITEMS = 20_000
"""Past this, what remains is taken for a lookup table and shared between the cases."""


def _refill(container: Any, saved: Any) -> None:
    container.clear()
    if isinstance(container, dict):
        for key, value in saved:
            container[key] = value
    else:
        (container.update if isinstance(container, set) else container.extend)(saved)


def _reset_class(owner: type, saved: dict[str, Any]) -> None:
    for name in vars(owner).keys() - saved.keys():
        delattr(owner, name)
    for name, value in saved.items():
        if vars(owner).get(name) is not value:
            setattr(owner, name, value)


def take(modules: list[ModuleType]) -> Callable[[], None]:
    """Remember every container that the modules can reach. The result restores them in place."""
    names = {module.__name__ for module in modules}
    undo: list[Callable[[], object]] = []
    waiting: deque[Any] = deque(vars(module) for module in modules)
    seen: dict[int, object] = {}
    room = MOST_ITEMS
    while waiting:
        item = waiting.popleft()
        if id(item) in seen:
            continue
        seen[id(item)] = item
        if isinstance(item, dict | list | set | deque | bytearray | tuple):
            if len(item) > room:
                continue
            room -= len(item)
            if isinstance(item, dict):
                undo.append(partial(_refill, item, list(item.items())))
                waiting += (value for key, value in item.items() if key != "__builtins__")
            else:
                if not isinstance(item, tuple):
                    undo.append(partial(_refill, item, list(item)))
                waiting += item
        elif isinstance(item, CellType):
            if item != CellType():
                undo.append(partial(setattr, item, "cell_contents", item.cell_contents))
                waiting.append(item.cell_contents)
        elif getattr(item, "__module__", None) in names:
            if isinstance(item, type):
                undo.append(partial(_reset_class, item, dict(vars(item))))
                waiting += vars(item).values()
                continue
            waiting.append(getattr(item, "__dict__", None))
            if isinstance(item, FunctionType):
                waiting += (item.__defaults__, item.__kwdefaults__, item.__closure__)
            elif hasattr(type(item), "cache_clear"):
                undo.append(item.cache_clear)

    def restore() -> None:
        for step in undo:
            step()

    return restore
