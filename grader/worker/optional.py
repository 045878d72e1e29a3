"""Standard modules that only some platforms have. Each is None where it is missing."""

import contextlib
import importlib
from typing import Any

resource: Any = None
with contextlib.suppress(ImportError):
    resource = importlib.import_module("resource")
