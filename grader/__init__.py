"""Grade a class's solutions to a Python exercise.

The public API is what this module exports. Every other module is internal.
"""

from grader.common.errors import InputError
from grader.version import VERSION

TYPE_CHECKING = False  # Importing `typing` is slow, and Ctrl-C cannot be caught this early.
if TYPE_CHECKING:
    from grader.api import Result, grade

__all__ = ["InputError", "Result", "grade"]
__version__ = VERSION


def __getattr__(name: str) -> object:
    # The worker imports this package too, and has to stay small.
    if name in ("Result", "grade"):
        from grader import api

        return getattr(api, name)
    raise AttributeError(f"module 'grader' has no attribute {name!r}")
