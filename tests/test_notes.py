"""A note's details are read by the names that its kind declares."""

from grader.common.notes import note
from grader.protocol.kinds import Running


def test_lists_take_turns_at_the_details_after_the_single_fields():
    found = note(Running.OTHER_NAMES, "area", 3, "size", 1, "main", 7)
    assert found.fields == {"name": "area", "more": "3"}
    assert found.lists == {"defined": ("size", "main"), "lines": ("1", "7")}


def test_details_that_a_students_process_left_out_are_blank():
    found = note(Running.OTHER_NAMES, "area")
    assert found.fields == {"name": "area", "more": ""}
    assert found.lists == {"defined": (), "lines": ()}
