"""Read the catalogue of known mistakes: a wrong solution in each file, explained at its top."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from grader.common.files import shown
from grader.exercise.document import Faults
from grader.exercise.solution import reference
from grader.exercise.solution.reference import Reference

_FOR_THE_TEACHER = re.compile(r"for (?:the )?teachers? ?:", re.IGNORECASE)


@dataclass(frozen=True)
class Mistake:
    path: Path
    explanation: str
    for_teacher: str
    """The rest of the docstring after "For the teacher:", which students never see."""
    files: dict[str, bytes]


def read(folder: Path | None, solution: Reference, faults: Faults) -> dict[str, Mistake]:
    """Read each mistake, by its file's name with hyphens. A name with `_` in front is a helper."""
    mistakes = {}
    for path in sorted(folder.glob("[!_.]*.py")) if folder else ():
        with faults.collect():
            program = reference.read(path, solution.main_name)
            docstring = " ".join((ast.get_docstring(program.tree) or "").split())
            explanation, *rest = map(str.strip, _FOR_THE_TEACHER.split(docstring))
            if not explanation:
                faults.append(
                    f"{shown(path)}:1: no explanation. "
                    "Start the file with a docstring for the student."
                    + (' Put "For the teacher:" after that text.' if rest else "")
                )
            name = "-".join(path.stem.replace("_", " ").replace(";", " ").split())
            files = solution.files | program.files
            mistakes[name] = Mistake(path, explanation, " ".join(rest), files)
    return mistakes
