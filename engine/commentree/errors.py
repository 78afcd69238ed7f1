"""What commentree raises and warns of."""


class CommentreeError(Exception):
    """A failure that the user can mend: its cause, and what to do about it."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"


class DegradedWarning(UserWarning):
    """Units were returned, but there is a named reason to doubt them or to think some missing."""
