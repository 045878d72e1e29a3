"""Make an exercise and a class of short solutions to it, for timing `fixtures suggest`.

The students are invented. Up to 180 of them differ in their code, and not only in its names.
"""

from itertools import cycle, islice, product
from pathlib import Path

_CONFIG = "function: sort_age\nreference: task.py\nfixtures: fixtures\n"
_REFERENCE = "def sort_age(people):\n    return sorted(people, key=lambda p: p[1], reverse=True)\n"
_CASES = """cases:
  - call: sort_age([("M", 23), ("F", 19), ("M", 30)])
  - call: sort_age([("F", 18), ("M", 23), ("F", 19), ("M", 30)])
  - call: sort_age([])
"""
_COPIES = ("list(people)", "people[:]", "people.copy()", "[*people]", "[p for p in people]")
_AGES = ("person[1]", "person[-1]", "int(person[1])", "person[1:][0]")
_RIGHT = (
    "return sorted(rest, key=age, reverse=True)",
    "return sorted(rest, key=age)[::-1]",
    "rest.sort(key=lambda p: -age(p))\nreturn rest",
    """done = []
while rest:
    done.append(max(rest, key=age))
    rest.remove(done[-1])
return done""",
    """for _ in rest:
    for i in range(len(rest) - 1):
        if age(rest[i]) < age(rest[i + 1]):
            rest[i], rest[i + 1] = rest[i + 1], rest[i]
return rest""",
    """done = []
for person in rest:
    done.insert(sum(age(other) > age(person) for other in done), person)
return done""",
    """if not rest:
    return []
first = rest.pop()
older = [p for p in rest if age(p) > age(first)]
return sort_age(older) + [first] + sort_age([p for p in rest if p not in older])""",
    """ages = sorted(set(map(age, rest)), reverse=True)
return [p for years in ages for p in rest if age(p) == years]""",
)
# It passes the written cases, and loses everyone after the fourth.
_WRONG = "return sorted(rest, key=age, reverse=True)[:4]"


def write(folder: Path, size: int) -> set[str]:
    """Writes config.yaml and class/. Returns the students who are wrong."""
    (folder / "class").mkdir(parents=True)
    (folder / "fixtures").mkdir()
    (folder / "config.yaml").write_text(_CONFIG)
    (folder / "task.py").write_text(_REFERENCE)
    (folder / "fixtures/ages.yaml").write_text(_CASES)
    wrong = set()
    choices = islice(cycle(product(_COPIES, _AGES, (*_RIGHT, _WRONG))), size)
    for number, (copy, age, method) in enumerate(choices):
        student, body = f"s{number:05}", method.replace("\n", "\n    ")
        (folder / f"class/{student}.py").write_text(
            f"# {student}\ndef age(person):\n    return {age}\n\n\n"
            f"def sort_age(people):\n    rest = {copy}\n    {body}\n"
        )
        if method is _WRONG:
            wrong.add(student)
    return wrong
