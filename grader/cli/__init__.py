"""The `grader` command: run what was asked for, and turn a failure into a message and a code."""

import os
import sys

from grader.common.errors import GraderFault, InputError


def _run(argv: list[str]) -> int:
    # Imported here, so that Ctrl-C is caught from the start.
    from grader.cli import arguments
    from grader.cli.terminal import complain

    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    options = arguments.parse(argv)
    try:
        from grader.cli import commands  # Only now, so that --help is quick.

        code: int = getattr(commands, options.command)(options) or 0
        sys.stdout.flush()
        return code
    except InputError as error:
        complain(*error.args)
        return 2
    except GraderFault as fault:
        complain(f"The grader could not run code here: {fault}. Try again, or on another computer.")
        return 1
    except BrokenPipeError:  # As with `grader trace ... | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _was_interrupted(error: BaseException | None) -> bool:
    """Ctrl-C during an import can arrive as the cause of an ImportError or a RuntimeError."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def main(argv: list[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except (KeyboardInterrupt, Exception) as error:
        if not _was_interrupted(error):
            raise
        print("Interrupted. Run the same command again to go on.", file=sys.stderr)
        return 130
