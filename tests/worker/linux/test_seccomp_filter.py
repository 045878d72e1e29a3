"""The filter's search, played step by step, for both processors whichever this machine has."""

import errno
import struct

import pytest

from grader.worker.linux import kernel, seccomp

ALLOW, ERRNO, DENY = 0x7FFF0000, 0x00050000, 0x00050001
X32 = 0x40000000


def play(code, architecture, number):
    """The filter's answer, or None if that depends on an argument."""
    steps, at, held = list(struct.iter_unpack("HBBI", code)), 0, 0
    loads = {0: number, 4: (0xC000003E, 0xC00000B7)[architecture]}
    while True:
        operation, yes, no, value = steps[at]
        at += 1
        if operation == 0x06:
            return value
        if operation == 0x20:
            if value not in loads:
                return None
            held = loads[value]
        else:
            at += yes if {0x15: held == value, 0x35: held >= value}[operation] else no


@pytest.mark.parametrize("architecture", [kernel.X86_64, kernel.ARM64])
def test_only_the_listed_calls_get_through(architecture):
    code = seccomp.program(architecture)
    allowed = {pair[architecture] for pair in seccomp.ALLOWED.values()}
    checked = {pair[architecture] for pair in seccomp.CHECKED.values()}
    fixed = {pair[architecture]: ERRNO for pair in seccomp.WITHOUT_EFFECT.values()}
    fixed |= {pair[architecture]: ERRNO | errno.ENOTSUP for pair in seccomp.UNSUPPORTED.values()}
    for number in [*range(600), *range(X32, X32 + 600), 2**32 - 1]:
        answer = play(code, architecture, number)
        if number in fixed:
            assert answer == fixed[number], number
        elif number in checked:
            assert answer not in (ALLOW, DENY), number
        else:
            assert answer == (ALLOW if number in allowed else DENY), number
