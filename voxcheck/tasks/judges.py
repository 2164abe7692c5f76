"""The judges that every task has."""

from collections.abc import Sequence
from typing import Any

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import InputError, Unscored, unknown
from voxcheck.core.requests import Assess
from voxcheck.core.task import BackendJudge, Judge, Task


class Recorded(Judge):
    """`recorded`, or `recorded:COLUMN`: answers that are already in the case list."""

    listens = False

    name: str = "answer"
    """The column that holds the answers."""

    def check(self, cases: Sequence[Case], task: Task) -> None:
        if self.name in task.labels:
            raise InputError(
                f"{self.name!r} holds the labels, so this judge could not be wrong. "
                "Name the column that holds a judge's answers"
            )
        if all(case.column(self.name) is None for case in cases):
            columns = {column for case in cases for column in case.tags}
            raise InputError(f"no recorded answers: {unknown('column', self.name, columns)}")

    async def answer(self, case: Case, task: Task, calls: Calls) -> Any:
        answer = case.column(self.name)
        if answer is None:
            raise Unscored(f"no answer is recorded in its {self.name!r} column")
        return answer


class Delegate(BackendJudge):
    """A back end that answers the whole question itself, as a user's function does."""

    asks = Assess

    async def answer(self, case: Case, task: Task, calls: Calls) -> Any:
        return (await calls.ask(self.backend, Assess(case))).value
