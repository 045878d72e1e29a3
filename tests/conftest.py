import pytest
from hypothesis import settings

from tests.support import boggle

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("quick")


@pytest.fixture
def exercise(tmp_path):
    """A folder that holds Boggle, with the handout's six examples as its only fixtures."""
    return boggle(tmp_path)
