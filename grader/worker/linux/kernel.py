"""Raw Linux system calls, for what the standard library does not wrap."""

import ctypes
import errno
import os
import sys
from functools import cache

X86_64, ARM64 = 0, 1
"""Indexes into the pairs of numbers below and in `seccomp`."""
_NUMBERS = {
    "capset": (126, 91),
    "prctl": (157, 167),
    "seccomp": (317, 277),
    "landlock_create_ruleset": (444, 444),
    "landlock_add_rule": (445, 445),
    "landlock_restrict_self": (446, 446),
}
SIGKILL = 9
PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_NO_NEW_PRIVS = 1, 4, 38


@cache
def architecture() -> int | None:
    if sys.platform != "linux" or sys.maxsize < 2**32:
        return None
    return {"x86_64": X86_64, "aarch64": ARM64}.get(os.uname().machine)


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def call(name: str, *arguments: int | bytes | None) -> int:
    index = architecture()
    if index is None:
        raise OSError(errno.ENOSYS, name)
    padded = (_NUMBERS[name][index], *arguments, 0, 0, 0, 0)[:6]
    result: int = _libc().syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in padded))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def landlock_abi() -> int:
    """The kernel's version of Landlock.

    Ask the system call itself: /sys/kernel/security/lsm is often not mounted.

    Without Landlock it raises OSError, whose errno says why.
    """
    return call("landlock_create_ruleset", None, 0, 1)


def has_seccomp() -> bool:
    """Whether the kernel has seccomp filters.

    A kernel with filters complains of the null pointer; one without, of the request.
    """
    try:
        call("seccomp", 1, 0, None)
    except OSError as error:
        return error.errno == errno.EFAULT
    return False
