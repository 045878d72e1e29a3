"""Words for the notes of `execution/`."""

from grader.reports.wording.sentences import Sentences

SENTENCES: Sentences = {}
