"""Run each student's process with its limits, but with all the rights of the user."""

from typing import Any

from grader.runner.sandboxes import interpreters
from grader.runner.sandboxes.forking import ForkServer
from grader.runner.sandboxes.protections import Protections
from grader.runner.sandboxes.sandbox import Launcher
from grader.runner.sandboxes.spawning import Spawner

UNCONFINED_WARNING = "running unconfined: the code can read the answers and change your files."


class Unconfined:
    def __init__(self) -> None:
        self.protections = Protections(landlock_abi=0, wall_clock=not interpreters.has_cpu_clock())

    def launcher(self, packages: dict[str, Any], folder: str) -> Launcher:
        settings = packages | {"folder": folder}
        if interpreters.can_fork():
            return ForkServer(settings, landlock_abi=0)
        return Spawner(settings)
