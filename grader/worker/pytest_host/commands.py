"""Run `python bank.py` in this process when a test asks for it, as none can be started."""

import builtins
import contextlib
import io
import os
import re
import shlex
import sys
import traceback
from collections.abc import Callable
from typing import Any

from grader.worker.runtime import capture, descriptors, libraries, programs
from grader.worker.runtime.modules import Modules

_PIPE, _MERGED = -1, -2
"""`subprocess.PIPE` and `subprocess.STDOUT`."""
_PYTHON = re.compile(r"py(thon[\d.]*)?(\.exe)?|")
"""`sys.executable` is empty in WebAssembly."""


def install(replace: Callable[[Any, str, object], None], modules: Modules) -> None:
    import subprocess

    replace(subprocess, "Popen", type("Popen", (_Command, subprocess.Popen), {"modules": modules}))


class _Pipe(io.BytesIO):
    def close(self) -> None:
        """Stay open for the test to read, whatever the program does with its end."""


def _stream(pipe: _Pipe) -> io.TextIOWrapper:
    return io.TextIOWrapper(pipe, "utf-8", write_through=True)


class _Command:
    """As much of a `Popen` as `run`, `check_output` and `communicate` need."""

    modules: Modules
    returncode: int | None = None

    def __init__(self, args: Any, *_: object, **options: Any) -> None:
        words = shlex.split(args) if isinstance(args, str) else [str(each or "") for each in args]
        sys.audit("grader.command", *words)  # `init` listens, to learn the file's name.
        argv, file_name = words[1:], f"{self.modules.request.module_name}.py"
        while argv and argv[0].startswith("-"):
            del argv[0]
        is_python = _PYTHON.fullmatch(os.path.basename(words[0]))
        needs_shell = options.get("shell") and re.search(r"[<>|;&]", str(args))
        if needs_shell or not (is_python and argv and os.path.basename(argv[0]) == file_name):
            raise PermissionError(f"a test can start no process but `python {file_name}`")
        self.args, self._argv, self._options = args, argv[1:], options

    def communicate(self, input: Any = None, timeout: object = None) -> tuple[Any, Any]:
        """Run the program to its end. The exercise's time limit takes the place of `timeout`."""
        options, out = self._options, _Pipe()
        err = out if options.get("stderr") == _MERGED else _Pipe()
        typed = options["stdin"].read() if hasattr(options.get("stdin"), "read") else input or b""
        mock = sys.modules["unittest.mock"]
        with (
            contextlib.chdir(options.get("cwd") or "."),
            mock.patch.dict(os.environ, options.get("env") or {}),
        ):
            self.returncode = self._run(typed.encode() if type(typed) is str else typed, out, err)
        return self._delivered(out, "stdout"), self._delivered(err, "stderr")

    def _run(self, typed: bytes, out: _Pipe, err: _Pipe) -> int:
        """Run the program on these streams, and return its exit status."""
        before = sys.stdin, sys.stdout, sys.stderr, builtins.input
        messages = _stream(err)
        sys.stdin, sys.stdout, sys.stderr = _stream(_Pipe(typed)), _stream(out), messages
        builtins.input = capture.plain_input
        os.close(descriptors.attach(0, self.modules.folder.top, typed))
        try:
            return programs.run(self.modules, self._argv, messages)
        except MemoryError:
            raise
        except Exception as error:
            print("Traceback (most recent call last):", file=messages)
            messages.writelines(traceback.format_exception_only(error))
            return 1
        finally:
            sys.stdin, sys.stdout, sys.stderr, builtins.input = before
            libraries.reset()

    def _delivered(self, pipe: _Pipe, name: str) -> str | bytes | None:
        target, data = self._options.get(name), pipe.getvalue()
        text = data.decode(errors="replace").replace("\r\n", "\n")
        if isinstance(target, io.IOBase):
            target.write(text if isinstance(target, io.TextIOBase) else data)
        if target != _PIPE:
            return None
        is_text = any(map(self._options.get, ("text", "universal_newlines", "encoding", "errors")))
        return text if is_text else data

    def wait(self, timeout: object = None) -> int | None:
        if self.returncode is None:
            self.communicate()
        return self.returncode

    poll = wait

    def kill(self) -> None:
        self.returncode = self.returncode or 0

    terminate = kill

    def __exit__(self, *_: object) -> None:
        pass
