"""The two ways a run can fail that are nobody's grade."""


class InputError(Exception):
    """Something the user gave is wrong. Each argument is one fault, with its place and remedy."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class GraderFault(Exception):
    """The grader, not the student, failed while a submission was being run."""
