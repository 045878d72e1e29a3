"""The portable worker: read one request from standard input, run it and exit."""

import _thread
import functools
import os

from grader.worker import child, startup


def main(argument: str) -> None:
    folder = startup.prepare(argument)["folder"]
    channel, lifeline = os.dup(1), os.dup(0)
    request = b""
    while not request.endswith(b"\0"):
        chunk = os.read(lifeline, 1 << 16)
        if not chunk:
            return
        request += chunk
    startup.close_standard_streams()

    def end_with_the_grader() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    _thread.start_new_thread(end_with_the_grader, ())  # `threading` would slow every fork.
    child.run(request[:-1], folder, functools.partial(os.write, channel), None)
