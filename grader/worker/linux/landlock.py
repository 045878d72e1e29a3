"""Which files a submission may open: its working folder's, and read-only Python's own."""

import contextlib
import os
import re
import resource
import stat
import struct
import sys
import sysconfig
from collections.abc import Iterator

from grader.worker.linux import kernel

_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_MOVE, _TRUNCATE = 1 << 13, 1 << 14
_READ = _READ_FILE | _READ_DIR
WORKING = _READ | _WRITE_FILE | _TRUNCATE | _MOVE
WORKING |= _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE
"""The rights in the working folder. They make no links, devices, pipes or sockets."""
_PATH_BENEATH = 1
_SPARE_DESCRIPTORS = 32
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")


def _entries(folder: str) -> list[str]:
    try:
        return [os.path.join(folder, name) for name in os.listdir(folder)]
    except OSError:
        return []


def _libraries() -> Iterator[str]:
    """The shared libraries that C extensions may link to."""
    with open("/proc/self/maps") as maps:
        loaded = re.findall(r" (/.*)/lib[^/]*\.so[.\d]*$", maps.read(), re.MULTILINE)
    for folder in {*loaded, os.path.join(sys.base_prefix, "lib")}:
        entries = _entries(folder)
        # One rule is quicker than a thousand, but some systems keep site-packages in here too.
        if re.fullmatch(r"(/usr)?/lib/\w+-linux-\w+", folder) and not any(
            os.path.basename(entry).startswith("python") for entry in entries
        ):
            yield folder
        else:
            yield from (entry for entry in entries if re.search(r"\.so[.\d]*$", entry))


def _data() -> Iterator[str]:
    """What the standard library reads outside its own folder. Conda keeps these in its prefix."""
    zones = (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)
    yield from filter(os.path.isabs, zones)
    for name in ("share/zoneinfo", "share/terminfo", "lib/ossl-modules", "ssl/openssl.cnf"):
        yield os.path.join(sys.base_prefix, name)


def rules(listed: list[str]) -> dict[str, int]:
    """Paths, with the access allowed beneath each."""
    allowed = dict.fromkeys((*_SYSTEM_FILES, *_data(), *_libraries(), *listed), _READ)
    allowed[os.devnull] = _READ_FILE | _WRITE_FILE
    for folder in sys.path:
        # site-packages, where the grader and its answers may be, is often inside the standard
        # library's folder. So that is allowed entry by entry.
        allowed[folder] = _READ_DIR if os.path.isdir(folder) else _READ
        for entry in _entries(folder):
            name = os.path.basename(entry).partition(".")[0]
            if name in sys.stdlib_module_names or name.startswith("_"):
                allowed[entry] = _READ
    return allowed


def _most_descriptors() -> int:
    """Raises the limit on open files as far as it goes. Each child lowers its own again."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def ruleset(abi: int, allowed: dict[str, int]) -> tuple[int, list[int]]:
    """A descriptor for rules that deny all else that this ABI can, and those of their paths.

    The worker must keep the paths open. A rule belongs to an inode, and 9p, which serves WSL's
    Windows drives, makes a new inode for a path that nobody has open:
    https://github.com/landlock-lsm/linux/issues/45
    """
    file_rights = {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)
    handled = [(1 << file_rights) - 1]
    if abi >= 4:
        handled.append(0b11)  # TCP bind and connect.
    if abi >= 6:
        handled.append(0b11)  # Abstract sockets and signals.
    attributes = struct.pack(f"{len(handled)}Q", *handled)
    descriptor = kernel.call("landlock_create_ruleset", attributes, len(attributes), 0)
    paths: list[int] = []
    room = _most_descriptors() - _SPARE_DESCRIPTORS
    for path, access in allowed.items():
        with contextlib.suppress(FileNotFoundError, PermissionError, NotADirectoryError):
            opened = os.open(path, os.O_PATH)
            if not stat.S_ISDIR(os.fstat(opened).st_mode):
                access &= ~_READ_DIR
            rule = struct.pack("=Qi", access & handled[0], opened)
            kernel.call("landlock_add_rule", descriptor, _PATH_BENEATH, rule, 0)
            if opened < room:
                paths.append(opened)
            else:
                os.close(opened)
    return descriptor, paths


def restrict(descriptor: int) -> None:
    kernel.call("landlock_restrict_self", descriptor, 0)
    os.close(descriptor)  # Or the submission could add rules for those who come after it.
