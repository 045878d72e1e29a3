"""Where things lie in Gradescope's container, whose root is /autograder."""

import os
from pathlib import Path

from grader.exercise import config
from grader.exercise.exercise import Config
from grader.runner.sandboxes.wasm import building, keeping

CONFIG_POINTER = "config-path"
"""The file in the zip that says where in it the config is."""


def open_exercise(source: Path) -> Config:
    """Load the packed config. Also moves to the config's folder, where the teacher would be."""
    path = source / (source / CONFIG_POINTER).read_text("utf-8")
    os.chdir(path.parent)
    return config.load(path)


def enter(root: Path) -> Config:
    """Set the container's environment up, and load the config.

    The build and the runs may differ in their home folder and in their processor.
    """
    os.environ[keeping.VARIABLE] = str(root / "guest")
    os.environ[building.ANY_PROCESSOR] = "1"
    return open_exercise(root / "source")
