"""Ask the teacher's `accept` hook about an answer that differs from the reference's.

`accept_NAME` rules on the function NAME. A plain `accept` rules on the config's `function`, or on
every call if the config names none.
"""

from dataclasses import dataclass

from grader.common.errors import GraderFault, InputError
from grader.exercise.hooks.loading import Hooks
from grader.protocol import arrays, values
from grader.protocol.steps import Call, Step


@dataclass(frozen=True)
class Accepter:
    hooks: Hooks
    function: str

    def hook_for(self, step: Step) -> str:
        """The name of the hook that rules on this step, if one does."""
        if not isinstance(step, Call):
            return ""
        return self.hooks.about("accept", step.function, self.function)

    def __call__(self, step: Step, expected: object, actual: object) -> bool:
        """Ask the hook about `actual`. Raises GraderFault if it fails on the expected type."""
        name = self.hook_for(step)
        if not name or any(isinstance(leaf, values.Opaque) for leaf in values.flatten(actual)):
            return False
        assert isinstance(step, Call)
        if isinstance(expected, arrays.Record) and type(actual) is not type(expected):
            return False  # The hook could not tell an array from a list.
        given = step.arguments, step.keywords | {"expected": expected, "actual": actual}
        arguments, keywords = values.decode_plain(values.encode(given))
        try:
            return bool(self.hooks.call(name, *arguments, **keywords))
        except InputError as error:
            if type(actual) is not type(expected):  # Such as None, where a list was expected.
                return False
            raise GraderFault(str(error).rstrip(".")) from None
