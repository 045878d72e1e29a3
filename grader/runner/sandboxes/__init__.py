"""The ways of launching the worker. Confinement is never given up in silence."""

from grader.common.errors import InputError
from grader.runner.sandboxes import installing, interpreters, linux, wasm
from grader.runner.sandboxes.forking import ForkServer
from grader.runner.sandboxes.sandbox import LINUX, WASM, Protections, Sandbox
from grader.runner.sandboxes.spawning import Spawner

UNCONFINED_WARNING = "running unconfined: the code can read the answers and change your files."


def check_choice(unconfined: bool, name: str | None) -> None:
    if name not in (None, LINUX, WASM):
        raise InputError(f"There is no sandbox {name!r}. Choose {LINUX} or {WASM}.")
    if name and unconfined:
        raise InputError("A run cannot have a sandbox and be unconfined. Ask for only one of them.")


def choose(unconfined: bool, name: str | None = None) -> Sandbox:
    """The sandbox of that name, or else the fastest that works here."""
    check_choice(unconfined, name)
    if unconfined:
        return _unconfined()
    if name != WASM and not linux.obstacle():
        return linux.sandbox()
    if name != LINUX and not wasm.obstacle():
        return wasm.SANDBOX
    raise InputError(_refusal(name))


def for_own_code() -> Sandbox:
    """The sandbox for the teacher's own code, which must run anywhere without a build."""
    return _unconfined() if linux.obstacle() else linux.sandbox()


def _unconfined() -> Sandbox:
    """Runs each student's process with its limits, but with all the rights of the user."""
    protections = Protections(landlock_abi=0, wall_clock=not interpreters.has_cpu_clock())
    return Sandbox(protections, ForkServer if interpreters.can_fork() else Spawner)


def _refusal(name: str | None) -> str:
    linux_obstacle, wasm_obstacle = linux.obstacle(), wasm.obstacle()
    no_linux = f"The {LINUX} sandbox cannot be used: {linux_obstacle}."
    no_wasm = f"The {WASM} sandbox cannot be used: {wasm_obstacle}. {installing.wasm_remedy()}"
    if not wasm_obstacle:
        return f"{no_linux} Leave out --sandbox {name} to use the {WASM} sandbox."
    if not linux_obstacle:
        return f"{no_wasm} Or leave out --sandbox {name} to use the {LINUX} sandbox."
    return (
        f"Students' code cannot be confined here. {no_linux} {no_wasm} "
        "Or pass --unconfined if you trust the code with your files."
    )
