"""What a scheduler would say of a configuration."""

from typing import Final, NamedTuple

ERROR: Final = "error"  # The scheduler would refuse to start.
WARNING: Final = "warning"
NOT_SIMULATED: Final = "not simulated"


class Problem(NamedTuple):
    severity: str
    queue: str  # A queue's path or a role; empty for the whole cluster.
    message: str  # What is wrong, and the fix.
    key: str = ""  # The property or field to change.
    code: str = ""  # A stable name for the rule.


class RefusedError(Exception):
    """The scheduler would not start with this configuration, so there is nothing to run."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return " ".join(problem.message for problem in self.problems)
