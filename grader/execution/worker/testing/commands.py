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

_PYTHON = re.compile(r"py(thon[\d.]*)?(\.exe)?|")
"""`sys.executable` is empty in WebAssembly."""


def install(replace: Callable[[Any, str, object], None], file_name: str) -> None:
    import subprocess

    def start(args: Any, *_: object, **options: Any) -> "_Command":
        words = shlex.split(args) if isinstance(args, str) else [str(each or "") for each in args]
        argv = words[1:]
        while argv and argv[0].startswith("-"):
            del argv[0]
        is_python = _PYTHON.fullmatch(os.path.basename(words[0]))
        needs_shell = options.get("shell") and re.search(r"[<>|;&]", str(args))
        if needs_shell or not (is_python and argv and os.path.basename(argv[0]) == file_name):
            raise PermissionError(f"a test can start no process but `python {file_name}`")
        return _Command(args, argv, options, subprocess.PIPE, subprocess.STDOUT)

    # Still a class, because libraries subclass it and write `Popen[bytes]`.
    methods = {"__new__": lambda _, *given, **options: start(*given, **options)}
    replace(subprocess, "Popen", type("Popen", (subprocess.Popen,), methods))


def _ask(prompt: object = "") -> str:
    sys.stdout.write(str(prompt))
    if line := sys.stdin.readline():
        return str(line).removesuffix("\n")
    raise EOFError("EOF when reading a line")


def _run(argv: list[str], typed: str, out: io.StringIO, err: io.StringIO) -> int:
    """The exit status."""
    import runpy

    before = sys.argv, sys.stdin, builtins.input
    sys.argv, sys.stdin, builtins.input = argv, io.StringIO(typed, newline=None), _ask
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            runpy.run_path(argv[0], run_name="__main__")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=err)
        return 1
    except MemoryError:
        raise
    except Exception as error:
        print("Traceback (most recent call last):", file=err)
        err.writelines(traceback.format_exception_only(error))
        return 1
    finally:
        sys.argv, sys.stdin, builtins.input = before
    return 0


class _Command(contextlib.AbstractContextManager["_Command"]):
    """As much of a `Popen` as `run`, `check_output` and `communicate` need."""

    def __init__(
        self, args: Any, argv: list[str], options: dict[str, Any], pipe: int, merged: int
    ) -> None:
        self.args, self._argv, self._options = args, argv, options
        self._pipe, self._merged = pipe, merged
        self.returncode: int | None = None

    def communicate(self, input: Any = None, timeout: object = None) -> tuple[Any, Any]:
        """The exercise's time limit takes the place of `timeout`."""
        options, out = self._options, io.StringIO()
        err = out if options.get("stderr") == self._merged else io.StringIO()
        typed = options["stdin"].read() if hasattr(options.get("stdin"), "read") else input or ""
        with contextlib.chdir(options["cwd"]) if options.get("cwd") else contextlib.nullcontext():
            text = typed.decode() if isinstance(typed, bytes) else typed
            self.returncode = _run(self._argv, text, out, err)
        return self._delivered(out, "stdout"), self._delivered(err, "stderr")

    def _delivered(self, stream: io.StringIO, name: str) -> str | bytes | None:
        target, text = self._options.get(name), stream.getvalue()
        if isinstance(target, io.IOBase):
            target.write(text if isinstance(target, io.TextIOBase) else text.encode())
        if target != self._pipe:
            return None
        is_text = any(map(self._options.get, ("text", "universal_newlines", "encoding", "errors")))
        return text if is_text else text.encode()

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
