"""The errors and warnings that commentree raises."""


class CommentreeError(Exception):
    """A failure that the user can mend: its cause, and what to do about it."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"


class BadArgument(CommentreeError):
    """An argument is wrong, though only the config could tell."""


class Refused(CommentreeError):
    """An input was refused whole. `errors` has each of its faults."""

    def __init__(self, errors: list[CommentreeError]) -> None:
        super().__init__(errors[0].cause, errors[0].remedy)
        self.errors = errors


class DegradedWarning(UserWarning):
    """Units were returned, but there is a named reason to doubt them or to think some missing."""


def install_extra(name: str) -> str:
    """The remedy for a missing extra. The package called commentree on PyPI is not this one."""
    return f"In commentree's source folder, run `pip install '.[{name}]'`."
