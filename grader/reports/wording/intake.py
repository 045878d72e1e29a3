"""Words for the notes of `intake/`."""

from grader.reports.wording.sentences import Sentences

SENTENCES: Sentences = {}
