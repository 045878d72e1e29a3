"""Draw the table of how a score adds up, once for all the students whose tables are alike."""

from collections.abc import Hashable

import jinja2
from markupsafe import Markup

from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.reports.views.student import working

_MOST_REMEMBERED = 2000


class ScoreTables:
    def __init__(self, key: AnswerKey, template: jinja2.Template) -> None:
        self._key, self._template = key, template
        self._drawn: dict[Hashable, Markup] = {}

    def __call__(self, grade: Grade, for_teacher: bool = False) -> Markup:
        basis = working.basis(self._key, grade), for_teacher
        if (table := self._drawn.get(basis)) is None:
            rows = working.of(self._key, grade, for_teacher)
            table = Markup(self._template.render(working=rows, total=grade.score))
            if len(self._drawn) < _MOST_REMEMBERED:
                self._drawn[basis] = table
        return table
