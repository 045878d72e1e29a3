"""The `grader` command. Each command imports what it needs when it runs, so --help is quick."""

import sys


def _was_interrupted(error: BaseException | None) -> bool:
    """Ctrl-C during an import can arrive as the cause of an ImportError or a RuntimeError."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def main(argv: list[str] | None = None) -> int:
    try:
        # Imported here, so that Ctrl-C is caught from the start.
        from grader.cli import dispatch

        return dispatch.run(sys.argv[1:] if argv is None else argv)
    except (KeyboardInterrupt, Exception) as error:
        if not _was_interrupted(error):
            raise
        print("Interrupted. Run the same command again to go on.", file=sys.stderr)
        return 130
