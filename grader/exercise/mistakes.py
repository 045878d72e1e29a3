"""Read the catalogue of known mistakes: a wrong solution in each file, explained at its top."""

import ast
from dataclasses import dataclass
from pathlib import Path

from grader.exercise import reference
from grader.exercise.document import Faults, shown
from grader.exercise.reference import Reference


@dataclass(frozen=True)
class Mistake:
    path: Path
    explanation: str
    files: dict[str, bytes]


def read(folder: Path | None, solution: Reference, faults: Faults) -> dict[str, Mistake]:
    """By id, which is the file's name with hyphens. Names that start with `_` are helpers."""
    mistakes = {}
    for path in sorted(folder.glob("[!_.]*.py")) if folder else ():
        with faults.collect():
            program = reference.read(path, solution.main.name if solution.main else "")
            explanation = " ".join((ast.get_docstring(program.tree) or "").split())
            if not explanation:
                faults.append(
                    f"{shown(path)}:1: no explanation. "
                    "Start the file with a docstring for the student."
                )
            name = "-".join(path.stem.replace("_", " ").replace(";", " ").split())
            mistakes[name] = Mistake(path, explanation, solution.files | program.files)
    return mistakes
