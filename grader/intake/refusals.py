"""The exception that says why a file is not read."""

MEGABYTE = 1_000_000


class Refused(Exception):
    """A file will not be read. The message follows the file's name, as in "is a broken zip".

    It is worded where it is raised, because it stops the run if the file is the download itself.
    """


def megabytes(size_bytes: int) -> str:
    return f"{size_bytes // MEGABYTE:,}"


def unreadable(error: OSError) -> Refused:
    return Refused(f"cannot be read ({error.strerror})")
