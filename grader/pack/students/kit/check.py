"""Check your work on the cases that your teacher handed out.

    python check.py         checks the exercise's file in this folder
    python check.py FILE    checks another file, or a notebook

It needs Python 3.9 or later, and check.data beside it. The exit code is 0 only if all cases pass.
"""

import sys

# A file of yours called random.py, say, must not take the place of Python's own.
if __name__ == "__main__" and not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
    del sys.path[0]

import importlib
import os
import tempfile
import zipfile

OLDEST_PYTHON = (3, 9)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        print("This needs Python 3.9 or later. Get it from python.org.", file=sys.stderr)
        return 2
    if len(sys.argv) > 2 or sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__)
        return 2
    here = os.path.dirname(os.path.abspath(__file__))
    with tempfile.TemporaryDirectory(prefix="check-") as unpacked:
        try:
            with zipfile.ZipFile(os.path.join(here, "check.data")) as data:
                data.extractall(unpacked)
        except Exception:
            print(
                "check.data is missing or damaged. Put your teacher's copy beside check.py.",
                file=sys.stderr,
            )
            return 2
        sys.path.insert(0, unpacked)
        checking = importlib.import_module("grader.pack.students.kit.checking")
        return int(checking.main(here, unpacked, sys.argv[1:]))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
