"""Find a course's test files, work out its folders, and gather what the tests need."""

import ast
import itertools
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from grader.authoring.init import scaffold
from grader.authoring.init.supplies import Course, Supplies
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise.solution.parsing import FunctionNode, imports, strings, tree_of
from grader.exercise.solution.reference import Reference

_ONLY_GROUP = "tests"
_TEST_FILES = ("test_*.py", "*_test.py")
"""pytest's default `python_files`."""
_PASSED_OVER = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")
"""pytest's default `norecursedirs`. It passes over any virtual environment too."""
_LEVELS_UP = 3
"""How far above the tests the course's top folder may be, as in tests/week1/unit/."""
_TOP_MARKS = (".git", "pyproject.toml", "setup.py", "setup.cfg", "pytest.ini")
_TEST_FOLDERS = ("test", "tests")
_SOURCE_FOLDERS = ("src", "lib")
"""A course's settings often put these on the path, where the test file does not show it."""


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _modules_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if _matches(path.name, _PASSED_OVER) or os.path.exists(path / "pyvenv.cfg"):
            continue
        if path.is_dir():
            yield from _modules_in(path)
        elif path.suffix == ".py":
            yield path


def _files(given: Path) -> list[Path]:
    if not given.is_dir():
        if given.suffix != ".py":
            raise InputError(
                f"{shown(given)} is not a .py file or a folder. Give unittest or pytest files."
            )
        return [given]
    found = [path for path in _modules_in(given) if _matches(path.name, _TEST_FILES)]
    if not found:
        raise InputError(
            f"{shown(given)} has no file called {' or '.join(_TEST_FILES)}. "
            "Give each test file with --tests."
        )
    return found


def passed_over(given: Sequence[Path], taken: Iterable[Path]) -> list[Path]:
    """The files in the given folders that define tests, but are not taken."""
    real = {path.resolve() for path in taken}
    others = (p for d in given if d.is_dir() for p in _modules_in(d) if p.resolve() not in real)
    return [path for path in others if _defines_tests(path)]


def _defines_tests(path: Path) -> bool:
    nodes = ast.walk(tree_of(path))
    return any(isinstance(node, FunctionNode) and node.name.startswith("test") for node in nodes)


def groups(given: Sequence[Path]) -> dict[str, Path]:
    """Each test file, once, by its group's name: the file's own, with its folder's if need be."""
    files = {path.resolve(): path for each in given for path in _files(each)}
    if len(files) == 1:
        return {_ONLY_GROUP: files.popitem()[1]}
    stems = Counter(path.stem for path in files.values())
    names = (
        p.stem if stems[p.stem] == 1 else f"{r.parent.name}-{p.stem}" for r, p in files.items()
    )
    # A group's file that started with a dot or a tilde would be taken for an editor's.
    distinct = scaffold.group_names((name.lstrip(".~") for name in names), "-2")
    return dict(zip(distinct, files.values(), strict=True))


def _folders_above(tests: Path, solution: Path) -> list[Path]:
    """Climb to the folder that holds the solution too, or to the top of the tests' package."""
    folders = []
    for folder in tests.parents[: _LEVELS_UP + 1]:
        folders.append(folder)
        is_marked = any(os.path.exists(folder / mark) for mark in _TOP_MARKS)
        is_inner = (folder / "__init__.py").is_file() or folder.name.lower() in _TEST_FOLDERS
        if is_marked or (solution.is_relative_to(folder) and not is_inner):
            break
    return folders


def _top(above: list[Path], solution: Path) -> Path:
    for folder, parent in itertools.pairwise(above):
        if folder.name.lower() in _TEST_FOLDERS:
            return parent
    return next((folder for folder in above[:2] if solution.is_relative_to(folder)), above[0])


def _conftests(tests: Path, solution: Path) -> list[Path]:
    paths = (folder / "conftest.py" for folder in _folders_above(tests, solution))
    return list(filter(Path.is_file, paths))


def read(test_files: Iterable[Path], solution_file: Path) -> Course:
    solution, *tests = (Path(os.path.abspath(path)) for path in (solution_file, *test_files))
    above = [_folders_above(path, solution) for path in tests]
    top = os.path.commonpath([_top(folders, solution) for folders in above])
    homes = list(itertools.chain(*above))
    # A file that changes `sys.path` may add any folder that it names.
    trees = [tree_of(each) for path in tests for each in (path, *_conftests(path, solution))]
    named = strings(*(tree for tree in trees if "sys.path" in ast.unparse(tree)))
    added = [name for name in (*named, *_SOURCE_FOLDERS) if not os.path.isabs(name)]
    roots = [*homes, solution.parent, *(home / name for home in homes for name in added)]
    real = dict.fromkeys(Path(os.path.normpath(root)) for root in roots if os.path.isdir(root))
    return Course(solution, Path(top), list(real), tests)


def gather(course: Course, solution: Reference, module: str) -> Supplies:
    """What the tests and the solution need, if the students' file is called `module`."""
    supplies = Supplies(solution, course, module)
    conftests = [_conftests(tests, course.solution) for tests in course.tests]
    for path in itertools.chain(*conftests):
        supplies.give(course.place(path, "conftest.py"), path)
    if any(conftests) and not all(conftests):  # A file with none above it would get the others'.
        supplies.given.setdefault("conftest.py", b"")
    trees = {tests: tree_of(tests) for tests in course.tests}
    for tests, tree in trees.items():
        supplies.follow(tests, tree)
    for starter in (root / f"{module}.py" for root in course.roots):
        if starter != course.solution and starter.is_file():
            for each in imports(tree_of(starter)):  # Students import these too.
                supplies.take_import(each, starter)
    supplies.follow(course.solution, solution.tree)
    supplies.packages -= {"pytest", "_pytest"}
    for tests, tree in trees.items():
        # Without the tests' folder, tests/../words.txt would not open.
        folder, given = course.place(tests.parent, "."), supplies.given
        is_there = folder == "." or any(name.startswith(f"{folder}/") for name in given)
        if given and not is_there and any(".." in each for each in strings(tree)):
            given[f"{folder}/__init__.py"] = b""
    return supplies
