from hypothesis import given
from hypothesis import strategies as st

from grader.common.text import shared_start


@given(st.lists(st.text("ab", max_size=4), max_size=4))
def test_the_shared_start_is_the_longest_that_all_have(texts):
    starts = [text[:length] for text in texts for length in range(len(text) + 1)]
    shared = [start for start in starts if all(text.startswith(start) for text in texts)]
    assert shared_start(texts) == max(shared, key=len, default="")
