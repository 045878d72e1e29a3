import sys

import pytest
from hypothesis import settings

from tests.support import ROOT, boggle

# The tests that need nothing of Linux. Other systems collect only these.
PORTABLE = [
    ROOT / "tests" / name
    for name in (
        "test_any_system.py",
        "test_layout.py",
        "test_stored_formats.py",
    )
]

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("quick")


def pytest_ignore_collect(collection_path):
    wanted = sys.platform == "linux" or any(p.is_relative_to(collection_path) for p in PORTABLE)
    return None if wanted else True


def pytest_itemcollected(item):
    if item.path in PORTABLE:
        item.add_marker("portable")


@pytest.fixture
def exercise(tmp_path):
    """A folder that holds Boggle, with the handout's six examples as its only fixtures."""
    return boggle(tmp_path)
