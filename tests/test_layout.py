"""The packages depend on each other one way, as docs/architecture.md draws them."""

import ast
import importlib
from collections import Counter, defaultdict
from functools import cache
from graphlib import TopologicalSorter

import pytest

from grader.common.notes import Kind, Note
from grader.reports import wording
from tests.support import ROOT

MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("grader/**/*.py")
}
MOST_MODULES_IN_A_FOLDER = 20
MAY_IMPORT_THE_WORKER = (
    "grader.worker",
    "grader.runner.sandboxes",
    "grader.authoring.fixtures.mutants",  # It edits only the teacher's own reference.
)
THE_WORKER_MAY_IMPORT = ("grader.worker", "grader.protocol", "grader.common")
TESTS = [path for path in ROOT.glob("tests/**/*.py") if ROOT / "tests/golden" not in path.parents]


def is_in(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


@cache
def syntax(module):
    return list(ast.walk(ast.parse(MODULES[module].read_text("utf-8"))))


def imports(module):
    for node in syntax(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


@pytest.mark.parametrize("depth", [2, None], ids=["packages", "modules"])
def test_no_import_goes_round_in_a_circle(depth):
    graph = defaultdict(set)
    for module in MODULES:
        own, *others = (tuple(name.split(".")[:depth]) for name in (module, *imports(module)))
        graph[own] |= set(others) - {own}
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph) > 10


def test_only_the_sandboxes_and_the_mutants_import_the_worker():
    importers = {m for m in MODULES if any(is_in(name, "grader.worker") for name in imports(m))}
    assert importers and {m for m in importers if not is_in(m, *MAY_IMPORT_THE_WORKER)} == set()


def test_the_worker_imports_only_what_both_sides_know():
    imported = {name for m in MODULES if is_in(m, "grader.worker") for name in imports(m)}
    assert imported and {m for m in imported if not is_in(m, *THE_WORKER_MAY_IMPORT)} == set()


def test_no_folder_is_crowded():
    sizes = Counter(p.parent for p in (*MODULES.values(), *TESTS) if p.name != "__init__.py")
    assert [folder for folder in sizes if sizes[folder] > MOST_MODULES_IN_A_FOLDER] == []


def test_each_folder_of_tests_is_named_after_the_code_that_it_tests():
    folders = {path.parent.relative_to(ROOT / "tests") for path in TESTS}
    strays = [each for each in folders if not (ROOT / "grader" / each).is_dir()]
    assert [each.name for each in strays] == ["reference"]


@pytest.mark.parametrize("package", ["exercise", "judging"])
def test_the_pure_packages_are_never_given_a_way_to_run_jobs(package):
    modules = [module for module in MODULES if is_in(module, f"grader.{package}")]
    assert modules
    for module in modules:
        names = {node.name for node in syntax(module) if isinstance(node, ast.alias)}
        assert not names & {"Run", "Runner"}, module


def test_every_kind_of_note_has_words():
    for module in MODULES:
        if module.endswith(".kinds"):
            importlib.import_module(module)
    kinds = {(family, kind) for family in Kind.__subclasses__() for kind in family}
    assert {(type(kind), kind) for table in wording.SENTENCES for kind in table} == kinds


def test_every_template_uses_only_the_fields_of_its_kind():
    for table in wording.SENTENCES:
        for kind, sentence in table.items():
            assert kind.value == kind.name.lower()
            if isinstance(sentence, str):
                assert wording.say(Note(kind, ("2",) * 8))
