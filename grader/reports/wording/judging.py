"""Words for the notes of `judging/`."""

from grader.reports.wording.sentences import Sentences

SENTENCES: Sentences = {}
