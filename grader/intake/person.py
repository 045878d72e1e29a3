"""Who someone is, as a download or a roster names them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

MOST_NAME_LENGTH = 300


@dataclass(frozen=True)
class Person:
    student: str
    name: str = ""
    ids: Mapping[str, str] = field(default_factory=dict)
    """By kind: canvas, moodle, brightspace, school, login or email.

    An LMS's own id says nothing about another's, or the school's.
    """
    labels: tuple[str, ...] = ()
    """Identifiers of unknown kind, such as a file's stem or a column headed "id"."""
    group: str = ""
    """The name on their submission, where it seems to be a group's with unknown members."""
    matched_by_name: bool = False
    """Nothing but a name ties their submission to these ids."""

    def joined(self, other: "Person") -> "Person":
        labels = tuple(dict.fromkeys(self.labels + other.labels))
        ids = {**self.ids, **other.ids}
        return replace(self, name=other.name or self.name, ids=ids, labels=labels)

    def __str__(self) -> str:
        return (
            f"{self.name} ({self.student})" if self.name not in ("", self.student) else self.student
        )
