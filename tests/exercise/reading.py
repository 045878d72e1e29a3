"""Read an exercise as the command does, but run nothing."""

import contextlib

import pytest

from grader.common.errors import InputError
from grader.exercise import config as configs
from grader.exercise import exercise as exercises
from grader.exercise.document import Faults
from grader.exercise.fixtures import FixtureReader


def only_fault(folder):
    """The message for the one fault in a folder's config or fixtures."""
    with contextlib.chdir(folder), pytest.raises(InputError) as raised:
        faults = Faults()
        FixtureReader(exercises.read(configs.load(None), faults)).read_all(faults)
        faults.stop()
    (message,) = str(raised.value).splitlines()
    return message
