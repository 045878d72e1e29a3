"""The teacher's files as the student's process sees them: in its working folder."""

import json
import os
import sys
from typing import Any

from grader.execution.kinds import Running
from grader.execution.worker.sources import Sources, Statement, base_name
from grader.notes import Note


class Beside:
    def __init__(self, job_files: list[str], given: list[str], chosen_file: str) -> None:
        self.folder = os.getcwd() if given else ""
        self.modules = [name for name in given if name.endswith(".py")]
        self.copies = {
            file: name
            for name in sorted(self.modules, key=len)
            for file in job_files
            if f"/{file}".endswith(f"/{name}") and file != chosen_file and name != "__init__.py"
        }
        """The student's own copies of those modules, each with the one that takes its place."""
        self._compiled: dict[str, list[Statement]] = {}
        self._stand_ins: list[tuple[str, str]] = []
        if self.folder:
            sys.path.insert(0, self.folder)
            self._stand_ins = _stand_ins(self.folder)

    def nothing_else(self) -> dict[str, Any]:
        """The fields of a `Source`, for a submission that has only such copies."""
        file = min(self.copies)
        return {"file": file, "fault": Note(Running.ONLY_GIVEN_FILES, file=file)}

    def statements(self, name: str) -> list[Statement]:
        """Kept apart from the student's sources, so that no line here is blamed on them."""
        if name not in self._compiled:
            with open(self.path(name), "rb") as file:
                self._compiled[name] = Sources({name: file.read()}).statements(name)
        return self._compiled[name]

    def path(self, name: str) -> str:
        return os.path.join(self.folder, *name.split("/"))

    def apparent_path(self, file: str, home: str) -> str:
        """A student's `__file__`. The folder `home` of their files stands for the teacher's."""
        if not self.folder:
            return file
        inside = not home or file.startswith(f"{home}/")
        return self.path(file.removeprefix(f"{home}/") if inside else base_name(file))

    def come_back(self) -> None:
        """An earlier case may have changed the working folder."""
        if self.folder:
            os.chdir(self.folder)

    def without_paths(self, reply: str) -> str:
        """The folder's path differs from run to run, and says nothing to a student."""
        for path, stand_in in self._stand_ins:
            reply = reply.replace(path, stand_in)
        return reply


def _stand_ins(folder: str) -> list[tuple[str, str]]:
    """Each spelling that a path has in a reply, which may hold JSON or a `repr` within JSON."""

    def escaped(text: str) -> str:
        return json.dumps(text)[1:-1]

    paths = {folder + os.sep: "", folder: ".", os.path.dirname(folder): ".."}
    return [
        (spelling, stand_in)
        for path, stand_in in paths.items()
        for spelling in dict.fromkeys(
            (escaped(escaped(path)), escaped(repr(path)[1:-1]), escaped(path))
        )
    ]
