"""Pack an exercise for use where the grader is not installed."""

import io
import stat
import zipfile
from collections.abc import Collection

_MADE_ON_UNIX = 3
"""Only then does unzip heed a file's mode."""


def zipped(contents: dict[str, bytes], executable: Collection[str] = ()) -> bytes:
    """Make a zip that is the same whenever and wherever it is made."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(contents.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = _MADE_ON_UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
