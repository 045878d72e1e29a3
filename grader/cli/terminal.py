"""All that the commands print goes through here, so that no student's text steers the terminal."""

import sys

from grader.common.text import printable


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def complain(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)
