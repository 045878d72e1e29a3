"""Keep the files that a test writes in memory, since confinement lets nothing reach a disk.

They lie over the real files, count towards the memory limit, and last for one test.
"""

import builtins
import contextlib
import errno
import io
import itertools
import os
import stat
from collections.abc import Callable, Iterator
from typing import Any

TEMPORARY = os.path.abspath("/scratch")
_FIRST_DESCRIPTOR = 1_000_000
"""Far above any real one."""


def _error(code: int, path: Any) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))


class _File(io.BytesIO):
    def __init__(self, content: bytearray, name: Any, mode: str) -> None:
        super().__init__(content)
        self._content, self._mode = content, mode
        vars(self).update(name=name, mode=mode)
        if "a" in mode:
            self.seek(0, io.SEEK_END)

    def writable(self) -> bool:
        return "r" not in self._mode or "+" in self._mode

    def write(self, data: Any) -> int:
        if not self.writable():
            raise io.UnsupportedOperation("not writable")
        start = len(self._content) if "a" in self._mode else self.tell()
        count = super().write(data)
        self._content[start : start + count] = data
        return count

    def truncate(self, size: int | None = None) -> int:
        size = super().truncate(size)
        del self._content[size:]
        return size


class _Entries:
    """What `os.scandir` gives."""

    def __init__(self, entries: list["_Entry"]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> Iterator["_Entry"]:
        return self

    def __next__(self) -> "_Entry":
        return next(self._entries)

    def __enter__(self) -> "_Entries":
        return self

    def close(self, *_: object) -> None:
        pass

    __exit__ = close


class _Entry:
    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, os.path.join(folder, name)
        self.is_dir = lambda **_: os.path.isdir(self.path)
        self.is_file = lambda **_: os.path.isfile(self.path)
        self.stat = lambda **_: os.stat(self.path)
        self.is_symlink = self.is_junction = lambda: False

    def __fspath__(self) -> str:
        return self.path


class Scratch:
    def __init__(self) -> None:
        self._held: dict[str, bytearray | None] = {TEMPORARY: None}
        """By absolute path. A folder has no content."""
        self._descriptors: dict[int, str] = {}
        self._numbers = itertools.count(1)
        self._folder = ""
        """The working folder, while that is one of ours."""
        self._real: dict[str, Any] = {}

    def install(self, replace: Callable[[Any, str, object], None]) -> None:
        import shutil
        import tempfile

        self._real = {f"os.{n}": getattr(os, n) for n in ("open", "listdir", "chdir", "getcwd")}
        self._real["open"] = builtins.open
        replace(builtins, "open", self._open)
        replace(io, "open", self._open)
        for name, ours in {
            "stat": self._stat,
            "lstat": self._stat,
            "remove": self._remove,
            "unlink": self._remove,
            "rmdir": self._rmdir,
            "rename": self._rename,
            "replace": self._rename,
            "scandir": self._scandir,
            "chmod": lambda *_, **__: None,
            "utime": lambda *_, **__: None,
            "access": lambda *_, **__: True,
            "close": self._descriptors.pop,
            "write": self._write,
        }.items():
            if hasattr(os, name):  # WebAssembly lacks some.
                replace(os, name, self._where_held(ours, getattr(os, name)))
        replace(shutil, "rmtree", self._where_held(self._remove_tree, shutil.rmtree))
        for name in ("mkdir", "listdir", "chdir", "getcwd"):
            replace(os, name, getattr(self, f"_{name}"))
        replace(os, "open", self._open_descriptor)
        replace(tempfile, "tempdir", TEMPORARY)
        # Counted names, because random ones would make a student's page differ from run to run.
        replace(tempfile, "_get_candidate_names", lambda: map(str, self._numbers))
        replace(tempfile, "NamedTemporaryFile", self._temporary_file)
        replace(tempfile, "TemporaryFile", self._temporary_file)

    def _key(self, path: Any) -> str:
        if isinstance(path, int):
            return self._descriptors.get(path, "")
        is_path = isinstance(path, str | bytes | os.PathLike) and os.fspath(path)
        return os.path.abspath(os.fsdecode(path)) if is_path else ""

    def _outside(self, path: Any) -> Any:
        """The path as the system must be given it, which knows nothing of our working folder."""
        return self._key(path) if self._folder and not isinstance(path, int) else path

    def _where_held(self, ours: Any, real: Any) -> Any:
        def either(path: Any = ".", *more: Any, **options: Any) -> Any:
            if self._key(path) in self._held:
                return ours(path, *more, **options)
            return real(self._outside(path), *more, **options)

        return either

    def _create(self, path: Any, content: bytearray | None) -> None:
        folder = os.path.dirname(self._key(path))
        if folder != os.getcwd() and not os.path.isdir(folder):
            raise _error(errno.ENOENT, path)
        self._held[self._key(path)] = content

    def _open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        **more: Any,
    ) -> Any:
        key, real = self._key(file), self._real["open"]
        only_reads = not mode.strip("rtb")
        if key not in self._held and (only_reads or key in ("", os.devnull)):
            return real(self._outside(file), mode, buffering, encoding, errors, newline, **more)
        if os.path.isdir(key):
            raise _error(errno.EISDIR, file)
        if "x" in mode and os.path.exists(key):
            raise _error(errno.EEXIST, file)
        if key not in self._held:
            self._create(file, bytearray(self._on_disk(file, mode)))
        content = self._held[key]
        assert content is not None
        if "w" in mode:
            content.clear()
        stream = _File(content, file if isinstance(file, int) else os.fspath(file), mode)
        if "b" in mode:
            return stream
        text = io.TextIOWrapper(stream, encoding or "utf-8", errors, newline)
        vars(text)["mode"] = mode
        return text

    def _on_disk(self, file: Any, mode: str) -> bytes:
        if "w" in mode or ("r" not in mode and not os.path.exists(file)):
            return b""
        with self._real["open"](self._outside(file), "rb") as stream:
            return bytes(stream.read())

    def _open_descriptor(self, path: Any, flags: int, *more: Any, **options: Any) -> Any:
        if self._key(path) not in self._held and not flags & os.O_CREAT:
            return self._real["os.open"](self._outside(path), flags, *more, **options)
        mode = "xb" if flags & os.O_EXCL else "wb" if flags & os.O_TRUNC else "ab"
        self._open(path, mode).close()
        descriptor = _FIRST_DESCRIPTOR + next(self._numbers)
        self._descriptors[descriptor] = self._key(path)
        return descriptor

    def _write(self, descriptor: int, data: bytes) -> Any:
        with self._open(descriptor, "ab") as stream:
            return stream.write(data)

    def _temporary_file(self, mode: str = "w+b", **options: Any) -> Any:
        name = f"{options.get('prefix') or 'tmp'}{next(self._numbers)}{options.get('suffix') or ''}"
        text: Any = {each: options.get(each) for each in ("encoding", "errors", "newline")}
        return self._open(os.path.join(options.get("dir") or TEMPORARY, name), mode, **text)

    def _stat(self, path: Any, **_: object) -> os.stat_result:
        key = self._key(path)
        content, inode = self._held[key], list(self._held).index(key)
        kind = stat.S_IFDIR if content is None else stat.S_IFREG
        times = dict.fromkeys(("st_atime", "st_mtime", "st_ctime"), 0.0)
        return os.stat_result((kind | 0o700, inode, 0, 1, 0, 0, len(content or ""), 0, 0, 0), times)

    def _names_in(self, path: Any) -> list[str]:
        folder = self._key(path)
        return sorted(name for home, name in map(os.path.split, self._held) if home == folder)

    def _listdir(self, path: Any = ".") -> list[str]:
        names = self._names_in(path)
        if self._key(path) in self._held:
            return names
        with contextlib.suppress(*([PermissionError] if names else [])):
            names = sorted({*names, *self._real["os.listdir"](self._outside(path))})
        return names

    def _scandir(self, path: Any) -> _Entries:
        return _Entries([_Entry(os.fspath(path), name) for name in self._names_in(path)])

    def _mkdir(self, path: Any, *_: object, **__: object) -> None:
        if os.path.exists(path):
            raise _error(errno.EEXIST, path)
        self._create(path, None)

    def _remove(self, path: Any, **_: object) -> None:
        if self._held[self._key(path)] is None:
            raise _error(errno.EISDIR, path)
        del self._held[self._key(path)]

    def _rmdir(self, path: Any, **_: object) -> None:
        if self._names_in(path):
            raise _error(errno.ENOTEMPTY, path)
        del self._held[self._key(path)]

    def _tree(self, path: Any) -> list[str]:
        top = self._key(path)
        return [key for key in self._held if key == top or key.startswith(top + os.sep)]

    def _remove_tree(self, path: Any, *_: object, **__: object) -> None:
        for key in self._tree(path):
            del self._held[key]

    def _rename(self, path: Any, target: Any, **_: object) -> None:
        old, new = self._key(path), self._key(target)
        for key in self._tree(path):
            self._held[new + key.removeprefix(old)] = self._held.pop(key)

    def _chdir(self, path: Any) -> None:
        key = self._key(path)
        if key not in self._held:
            self._real["os.chdir"](self._outside(path))
        self._folder = key if key in self._held else ""

    def _getcwd(self) -> Any:
        return self._folder or self._real["os.getcwd"]()
