"""Words for the notes of `exercise/`."""

from grader.exercise.kinds import Hook
from grader.reports.wording.sentences import Sentences

SENTENCES: Sentences = {
    Hook.FAILED: "{at}the `{0}` hook failed ({1}); no score depends on it",
}
