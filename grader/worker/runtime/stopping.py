"""The exception that ends a case from inside."""


class TimeUp(BaseException):
    """Ends a case without the cost of a new process. If it is caught, the parent kills us."""
