"""Which system calls a submission may make. Whatever is not listed fails with EPERM.

This closes what Landlock leaves open, on its first ABI too: sockets, new processes, signals,
ptrace, io_uring, truncation by name, and changes of a file's mode, owner or times.
"""

import ctypes
import errno
import struct

from grader.worker.linux import kernel

# Each call's number on x86-64 and on ARM64, from the kernel's unistd headers.
# fmt: off
ALLOWED = {
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67),
    "lseek": (8, 62), "fstat": (5, 80), "stat": (4, None), "lstat": (6, None),
    "newfstatat": (262, 79), "statx": (332, 291), "access": (21, None), "faccessat": (269, 48),
    "faccessat2": (439, 439), "readlink": (89, None), "readlinkat": (267, 78),
    "getdents64": (217, 61), "getcwd": (79, 17), "pipe": (22, None), "pipe2": (293, 59),
    "dup": (32, 23), "poll": (7, None), "ppoll": (271, 73), "select": (23, None),
    "pselect6": (270, 72), "epoll_create1": (291, 20),
    "mmap": (9, 222), "munmap": (11, 215), "mremap": (25, 216), "mprotect": (10, 226),
    "madvise": (28, 233), "brk": (12, 214),
    "futex": (202, 98), "set_robust_list": (273, 99), "rseq": (334, 293), "sched_yield": (24, 124),
    "getcpu": (309, 168), "exit": (60, 93), "exit_group": (231, 94), "restart_syscall": (219, 128),
    "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139),
    "rt_sigpending": (127, 136), "rt_sigsuspend": (130, 133), "rt_sigtimedwait": (128, 137),
    "sigaltstack": (131, 132), "pause": (34, None), "alarm": (37, None), "setitimer": (38, 103),
    "getitimer": (36, 102), "nanosleep": (35, 101), "clock_nanosleep": (230, 115),
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "gettimeofday": (96, 169),
    "time": (201, None), "times": (100, 153), "getrusage": (98, 165), "getrlimit": (97, 163),
    "getrandom": (318, 278), "getpid": (39, 172), "getppid": (110, 173), "gettid": (186, 178),
    "getuid": (102, 174), "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177),
    "uname": (63, 160), "sysinfo": (99, 179), "chdir": (80, 49), "fchdir": (81, 50),
    # Landlock keeps these to the working folder. Not renameat2, which can leave a device behind.
    "mkdir": (83, None), "mkdirat": (258, 34), "rmdir": (84, None), "unlink": (87, None),
    "unlinkat": (263, 35), "rename": (82, None), "renameat": (264, 38), "ftruncate": (77, 46),
    "pwrite64": (18, 68), "umask": (95, 166),
}
# These succeed and do nothing. A lock would reach other processes, and nothing here has to last.
WITHOUT_EFFECT = {"flock": (73, 32), "fsync": (74, 82), "fdatasync": (75, 83), "msync": (26, 227)}
# `shutil.copy2` does without extended attributes only where the file system has none.
UNSUPPORTED = {"listxattr": (194, 11), "llistxattr": (195, 12), "flistxattr": (196, 13)}
CHECKED = {
    "open": (2, None), "openat": (257, 56), "openat2": (437, 437), "close": (3, 57),
    "dup2": (33, None), "dup3": (292, 24), "clone": (56, 220), "clone3": (435, 435),
    "kill": (62, 129), "tgkill": (234, 131), "fcntl": (72, 25), "ioctl": (16, 29),
    "prlimit64": (302, 261), "sched_getaffinity": (204, 123),
}
# fmt: on
_AUDIT_ARCH = (0xC000003E, 0xC00000B7)
_LOAD, _AND, _JUMP_IF_EQUAL, _JUMP_IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_COVERS_TRUNCATION = 3
"""Landlock's first ABI that does."""
_MOST_IN_A_ROW = 12
_ALLOW, _ERRNO, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_DENY = _ERRNO | errno.EPERM
_PRETEND = _ERRNO | 0
_CLONE_THREAD, _O_TRUNC, _O_ACCMODE = 0x10000, 0o1000, 3
_OWN_PID = 0x7EADBEEF
"""Stands in for the process's id until there is a process."""
CHANNEL = 3

Instructions = list[tuple[int, int, int, int]]


def _return(action: int) -> Instructions:
    return [(_RETURN, 0, 0, action)]


def _if_equal(value: int, then: Instructions) -> Instructions:
    return [(_JUMP_IF_EQUAL, 0, len(then), value), *then]


def _if_argument(
    index: int, values: list[int], then: Instructions, mask: int = 0, high: bool = False
) -> Instructions:
    """`then`, if half of an argument is one of `values`; otherwise on to what follows."""
    code: Instructions = [(_LOAD, 0, 0, 16 + 8 * index + 4 * high)]
    if mask:
        code.append((_AND, 0, 0, mask))
    return code + [step for value in values for step in _if_equal(value, then)]


def _checks() -> dict[str, Instructions]:
    allow, deny = _return(_ALLOW), _return(_DENY)

    def opening(flags: int) -> Instructions:
        # Before ABI 3, Landlock lets O_TRUNC through unless the file is opened for writing.
        not_for_writing = [_O_TRUNC, _O_TRUNC | _O_ACCMODE]
        return _if_argument(flags, not_for_writing, deny, _O_TRUNC | _O_ACCMODE) + allow

    def signalling(number: int) -> Instructions:
        return (
            _if_argument(number, [kernel.SIGKILL], deny) + _if_argument(0, [_OWN_PID], allow) + deny
        )

    only_reading_limits = _if_argument(2, [0], _if_argument(2, [0], allow, high=True) + deny) + deny
    # The C library falls back to calls whose arguments a filter can see.
    absent = _return(_ERRNO | errno.ENOSYS)
    return {
        "open": opening(1),
        "openat": opening(2),
        "openat2": absent,
        "clone3": absent,
        "clone": _if_argument(0, [_CLONE_THREAD], allow, _CLONE_THREAD) + deny,
        "close": _if_argument(0, [CHANNEL], deny) + allow,
        "dup2": _if_argument(1, [CHANNEL], deny) + allow,
        "dup3": _if_argument(1, [CHANNEL], deny) + allow,
        "kill": signalling(1),
        "tgkill": signalling(2),
        # Duplicate, get or set flags, and ask about a lock. Setting one, as SQLite does, has no
        # effect. Not leases or F_SETOWN, which send signals.
        "fcntl": _if_argument(1, [0, 1, 2, 3, 4, 5, 1030], allow)
        + _if_argument(1, [6, 7], _return(_PRETEND))
        + deny,
        # FIONBIO, FIONCLEX and FIOCLEX.
        "ioctl": _if_argument(1, [0x5421, 0x5450, 0x5451], allow) + _return(_ERRNO | errno.ENOTTY),
        "prlimit64": _if_argument(0, [0], only_reading_limits) + deny,
        "sched_getaffinity": _if_argument(0, [0], allow) + deny,
    }


def _search(calls: list[tuple[int, Instructions]]) -> Instructions:
    """Find the call's number among these, which are in order, by halving.

    The kernel tries every number on a new filter, so one long list would slow each child's start.
    """
    if len(calls) > _MOST_IN_A_ROW:
        middle = len(calls) // 2
        lower = _search(calls[:middle])
        return [
            (_JUMP_IF_AT_LEAST, len(lower), 0, calls[middle][0]),
            *lower,
            *_search(calls[middle:]),
        ]
    allow = _return(_ALLOW)
    checks = [step for n, action in calls if action != allow for step in _if_equal(n, action)]
    free = [number for number, action in calls if action == allow]
    jumps = [(_JUMP_IF_EQUAL, len(free) - i, 0, number) for i, number in enumerate(free)]
    return [*checks, *jumps, *_return(_DENY), *allow]


def program(architecture: int, landlock_abi: int = 1) -> bytes:
    """The filter, as classic BPF. x32 calls have other numbers, so they match nothing."""
    code: Instructions = [
        (_LOAD, 0, 0, 4),
        (_JUMP_IF_EQUAL, 1, 0, _AUDIT_ARCH[architecture]),
        *_return(_KILL),
        (_LOAD, 0, 0, 0),
    ]
    actions = dict.fromkeys(ALLOWED, _return(_ALLOW)) | _checks()
    actions |= dict.fromkeys(WITHOUT_EFFECT, _return(_PRETEND))
    actions |= dict.fromkeys(UNSUPPORTED, _return(_ERRNO | errno.ENOTSUP))
    pairs = ALLOWED | CHECKED | WITHOUT_EFFECT | UNSUPPORTED
    if landlock_abi >= _COVERS_TRUNCATION:
        actions["truncate"], pairs["truncate"] = _return(_ALLOW), (76, 45)
    numbers = {name: pair[architecture] for name, pair in pairs.items()}
    calls = sorted((n, actions[name]) for name, n in numbers.items() if n is not None)
    return b"".join(struct.pack("HBBI", *step) for step in code + _search(calls))


def install(code: bytes, pid: int) -> None:
    own = code.replace(struct.pack("I", _OWN_PID), struct.pack("I", pid))
    address = ctypes.cast(ctypes.c_char_p(own), ctypes.c_void_p).value
    kernel.call("seccomp", 1, 0, struct.pack("HP", len(own) // 8, address))
