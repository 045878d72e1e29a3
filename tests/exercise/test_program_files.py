"""Which modules go along with a teacher's file."""

import pytest

from grader.exercise.solution.reference import program_files
from tests.support import write


@pytest.mark.parametrize("rest", ["", "def f(x):\n    # Fill this in.\n"], ids=["whole", "gaps"])
def test_imported_modules_go_along_and_mentioned_ones_do_not(tmp_path, rest):
    source = "import os, a  # Not c.\nfrom b import (\n    c,\n)\n" + rest
    write(tmp_path, {"start.py": source, "a.py": "import d", "b.py": "", "c.py": "", "d.py": ""})
    assert sorted(program_files(tmp_path / "start.py")) == ["a.py", "b.py", "d.py", "start.py"]
