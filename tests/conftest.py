import sys
from collections import Counter

import pytest
from hypothesis import settings

from tests.quick import OnlyPureLogic
from tests.support import ROOT, boggle
from tests.warm import SPARES

# The tests that need nothing of Linux. Other systems collect only these.
PORTABLE = [
    ROOT / "tests" / name
    for name in (
        "test_a_teachers_term.py",
        "test_any_system.py",
        "test_demo.py",
        "test_layout.py",
        "test_stored_formats.py",
    )
]

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only the tests of pure logic")


def pytest_configure(config):
    if config.getoption("quick"):
        config.pluginmanager.register(OnlyPureLogic())


def pytest_ignore_collect(collection_path):
    wanted = sys.platform == "linux" or any(p.is_relative_to(collection_path) for p in PORTABLE)
    return None if wanted else True


def pytest_itemcollected(item):
    if item.path in PORTABLE:
        item.add_marker("portable")


def pytest_collection_modifyitems(items):
    """Start with the files that have most slow tests, so that no long file runs last alone."""
    slow = Counter(item.path for item in items if item.get_closest_marker("slow"))
    items.sort(key=lambda item: -slow[item.path])


def pytest_sessionfinish():
    SPARES.close()


@pytest.fixture(autouse=True)
def _new_workers_once_patched(request):
    SPARES.shares_workers = "monkeypatch" not in request.fixturenames
    yield
    SPARES.shares_workers = True


@pytest.fixture
def exercise(tmp_path):
    """A folder that holds Boggle, with the handout's six examples as its only fixtures."""
    return boggle(tmp_path)
