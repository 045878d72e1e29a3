"""The ways of launching the worker. Confinement is never given up in silence."""

from grader.common.errors import InputError
from grader.runner.sandboxes import installing, linux, wasm
from grader.runner.sandboxes.protections import LINUX, WASM
from grader.runner.sandboxes.sandbox import Sandbox
from grader.runner.sandboxes.unconfined import UNCONFINED_WARNING, Unconfined

__all__ = ["UNCONFINED_WARNING", "Sandbox", "check_choice", "choose", "for_own_code"]


def check_choice(unconfined: bool, name: str | None) -> None:
    if name not in (None, LINUX, WASM):
        raise InputError(f"There is no sandbox {name!r}. Choose {LINUX} or {WASM}.")
    if name and unconfined:
        raise InputError("A run cannot have a sandbox and be unconfined. Ask for only one of them.")


def choose(unconfined: bool, name: str | None = None) -> Sandbox:
    """The sandbox of that name, or else the fastest that works here."""
    check_choice(unconfined, name)
    if unconfined:
        return Unconfined()
    if name != WASM and not linux.obstacle():
        return linux.Linux()
    if name != LINUX and not wasm.obstacle():
        return wasm.Wasm()
    raise InputError(_refusal(name))


def for_own_code() -> Sandbox:
    """The sandbox for the teacher's own code, which must run anywhere without a build."""
    return Unconfined() if linux.obstacle() else linux.Linux()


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
