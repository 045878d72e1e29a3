"""The packages depend on each other one way, as docs/architecture.md draws them."""

import ast
import importlib
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from grader.common.notes import Kind, Note
from grader.reports import wording
from tests.support import ROOT

MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("grader/**/*.py")
}


def imports(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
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


@pytest.mark.parametrize("package", ["exercise", "judging"])
def test_the_pure_packages_are_never_given_a_way_to_run_jobs(package):
    for path in ROOT.glob(f"grader/{package}/*.py"):
        names = {n.name for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.alias)}
        assert not names & {"Run", "Runner"}, path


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
                assert wording.say(Note(kind, ("detail",) * 8))
