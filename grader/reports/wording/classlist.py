"""Words for the notes of `classlist/`."""

from grader.reports.wording.sentences import Sentences

SENTENCES: Sentences = {}
