"""Confine each student's process with Landlock and seccomp."""

import errno
import platform
import re
from functools import partial

from grader.runner.sandboxes import interpreters
from grader.runner.sandboxes.forking import ForkServer
from grader.runner.sandboxes.sandbox import Protections, Sandbox
from grader.worker.linux import kernel

_FIRST_WITH_LANDLOCK = (5, 13)


def _why_no_landlock(error: OSError) -> str:
    if error.errno == errno.EOPNOTSUPP:
        return "Landlock is switched off (add landlock to the kernel's lsm= boot option)"
    if error.errno != errno.ENOSYS:
        return "Landlock is blocked, as by a container's seccomp profile"
    # Containers also give ENOSYS for the calls that they block, so it takes the version to tell.
    version = tuple(map(int, re.findall(r"\d+", platform.release())[:2]))
    if version < _FIRST_WITH_LANDLOCK:
        return "this kernel is too old for Landlock, which came in Linux 5.13"
    return "Landlock was left out of this kernel, or a container blocks it"


def obstacle() -> str:
    """Why submissions cannot be confined here, or nothing if they can."""
    if not interpreters.can_fork():
        return "it needs Linux, with fork and /proc"
    if kernel.architecture() is None:
        return "it needs 64-bit Python on an x86-64 or ARM64 processor"
    try:
        kernel.landlock_abi()
    except OSError as error:
        return _why_no_landlock(error)
    if not kernel.has_seccomp():
        return "this kernel has no seccomp filters"
    return ""


def sandbox() -> Sandbox:
    abi = kernel.landlock_abi()
    return Sandbox(Protections(abi), partial(ForkServer, landlock_abi=abi))
