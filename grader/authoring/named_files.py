"""Find the data files that a teacher's code names."""

import ast
import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from grader.exercise.given import files_in
from grader.exercise.solution.syntax import strings

_LISTING = ("glob", "iglob", "rglob", "iterdir", "listdir", "scandir", "walk")
_CLIMBING = re.compile(r"^(\.\.?(/|$))+")


def named_files(tree: ast.AST, home: Path, secret: Sequence[Path]) -> list[Path]:
    """The files that the code's strings name from `home`, as "a/b.txt" or as "a" / "b.txt".

    Code that lists folders gets all of each that it names, unless a `secret` file is in it.
    """
    texts = [each.replace("\\", "/") for each in strings(tree) if "\n" not in each]
    texts += [each.partition("*")[0].rpartition("/")[0] for each in texts if "*" in each]
    # A path that climbs out of its folder is found from one of the folders above.
    names = [_CLIMBING.sub("", posixpath.normpath(each)) for each in texts if each[:1] != "/"]
    names = [name for name in names if name and ":" not in name]
    folders = [home / name for name in names if os.path.isdir(home / name)]
    files = [folder / name for folder in (home, *folders) for name in names]
    if any(getattr(node, "attr", getattr(node, "id", "")) in _LISTING for node in ast.walk(tree)):
        for folder in folders:
            if not any(path.is_relative_to(folder) for path in secret):
                files += files_in(folder)
    return list(filter(os.path.isfile, files))
