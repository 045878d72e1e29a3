"""Gather the files that an exercise uses, and none of the others that lie among them."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

import yaml

from grader.common.files import read_bytes
from grader.exercise import config as configs
from grader.exercise import document, given
from grader.exercise.document import Faults, Node
from grader.exercise.exercise import Config
from grader.exercise.solution import parsing, reference
from grader.exercise.solution.parsing import imports
from grader.judging.key import AnswerKey

FOLDER = "exercise"
_PATH_KEYS = ("reference", "fixtures", "hooks", "mistakes", "starter", "known_solutions", "files")
_LEFT_OUT_KEYS = ("overrides", "marks", "late")


def gather(key: AnswerKey) -> tuple[dict[str, bytes], str]:
    """Each file by its name in the zip, and the config's name. They keep their relative places."""
    config = key.exercise.config
    files = {_absolute(path): read_bytes(path) for path in _used(key)}
    no_mistakes = () if key.exercise.mistakes else ("mistakes",)  # A zip has no empty folder.
    files[_absolute(config.path)] = _portable(
        config.path, config, _PATH_KEYS, (*_LEFT_OUT_KEYS, *no_mistakes)
    )
    with_tests = {group.name for group in key.groups if group.tests}
    for path in configs.fixture_files(config.fixtures):
        if path.stem in with_tests:
            files[_absolute(path)] = _portable(path, config, ("tests",))
    top = Path(os.path.commonpath([path.parent for path in files]))
    names = {path: f"{FOLDER}/{path.relative_to(top).as_posix()}" for path in files}
    return {names[path]: data for path, data in files.items()}, names[_absolute(config.path)]


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def _used(key: AnswerKey) -> Iterator[Path]:
    config = key.exercise.config
    yield from configs.fixture_files(config.fixtures)
    yield from (Path(group.tests) for group in key.groups if group.tests)
    mistakes = (mistake.path for mistake in key.exercise.mistakes.values())
    for path in filter(
        None, (config.reference, config.starter, *config.known_solutions, *mistakes)
    ):
        yield from map(path.with_name, reference.program_files(path))
    if config.files:
        yield from given.origins(config)
    if config.hooks:
        private = {_absolute(path) for path in (config.overrides, *config.marks) if path}
        yield from (path for path in _of_hooks(config.hooks, config) if path not in private)


def _of_hooks(hooks: Path, config: Config) -> Iterator[Path]:
    """The hooks, the modules that they import, and the files whose names those spell out."""
    modules = [_absolute(hooks)]
    for module in modules:
        yield module
        _, tree = parsing.parse(module, read_bytes(module))
        for each in imports(tree):
            modules += [path for path in each.files(module, ()).values() if path not in modules]
        for folder in (module.parent, config.path.parent):
            yield from _named(parsing.strings(tree), _absolute(folder))


def _named(words: list[str], folder: Path) -> Iterator[Path]:
    """The files that these strings name, as "data/words.txt" or as "data" / "words.txt".

    A folder is never taken whole.
    """
    relative = {word for word in words if not os.path.isabs(word)}
    for inner in ("", *(word for word in relative if os.path.isdir(folder / word))):
        paths = (folder / inner / word for word in relative)
        yield from map(_absolute, filter(os.path.isfile, paths))


def _portable(
    path: Path, config: Config, path_keys: Collection[str], left_out: Collection[str] = ()
) -> bytes:
    """A YAML file, with paths that hold on another computer."""
    root = document.read(path)
    root.yaml.value = [pair for pair in root.yaml.value if pair[0].value.lower() not in left_out]
    for name, node in root.entries(None, Faults()).items():
        if name.lower() in path_keys:
            for item in node.one_or_more():
                item.yaml.value = _relative(item, config.path.parent)
    return str(yaml.serialize(root.yaml, allow_unicode=True)).encode()


def _relative(item: Node, folder: Path) -> str:
    try:
        return Path(os.path.relpath(folder / item.path(), folder)).as_posix()
    except ValueError:
        raise item.fault(f"`{item.path()}` is on another drive. Move it to the config's.") from None
