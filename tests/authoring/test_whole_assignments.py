"""`audit`, `suggest` and `add` on fair inputs, several functions, scripts and programs.

Every student here is invented.
"""

import shlex

from tests.support import cli, grade, write

CONFIG = "reference: task.py\nfixtures: fixtures\n"
BY_AGE = "def sort_age(people):\n    return sorted(people, key=lambda p: p[1], reverse=True)\n"
AGES = """cases:
  - call: sort_age([("M", 23), ("F", 19), ("M", 30)])
  - call: sort_age([("F", 18), ("M", 23), ("F", 19), ("M", 30)])
  - call: sort_age([])
"""
A_TIE = """  - call: sort_age([("M", 20), ("M", 20)])\n"""
SORTERS = {
    "ann.py": "def sort_age(people):\n    return sorted(people, key=lambda p: p[1])[::-1]\n",
    "ben.py": "def sort_age(xs):\n    return sorted(xs, key=lambda p: p[1])[::-1]\n",
    "cat.py": "def sort_age(ys):\n    return list(reversed(sorted(ys, key=lambda p: p[1])))\n",
    "dan.py": BY_AGE,
    "eve.py": BY_AGE.replace("True)", "True)[:4]"),
}


def exercise(folder, reference, groups, students=None, hooks=""):
    config = CONFIG + ("hooks: hooks.py\n" if hooks else "")
    write(folder, {"config.yaml": config, "task.py": reference, "hooks.py": hooks})
    write(folder / "fixtures", {f"{name}.yaml": text for name, text in groups.items()})
    write(folder / "class", students or {})


def suggest(folder, *options):
    ran = cli(folder, "fixtures", "suggest", "class", "--tries", 250, *options)
    assert ran.code == 0, ran.err
    return ran.out


def losers(folder):
    graded = grade(folder)
    return [name for name in graded.scores() if graded[name]["score"] != graded[name]["max_score"]]


def test_a_task_without_ties_is_searched_without_ties(tmp_path):
    exercise(tmp_path, BY_AGE, {"ages": AGES}, SORTERS)
    out = suggest(tmp_path, "--write")
    assert "Catches eve:" in out and out.count("Catches") == 1 and "Left out" not in out
    assert losers(tmp_path) == ["eve"]
    advice = next(line for line in out.splitlines() if "grader fixtures add" in line)
    assert "duplicate of suggested" in cli(tmp_path, *shlex.split(advice)[1:]).err


def test_a_suggested_case_keeps_its_input_and_its_groups_rules(tmp_path):
    right = "def f(n):\n    k = int(input())\n    print(n * k if n < 6 else 0)\n"
    cases = "forbid: [.sort, while]\ncases: [{call: f(2), stdin: '3'}, {call: f(4), stdin: '5'}]"
    students = {"ann.py": "def f(n):\n    print(n * int(input()))\n", "ben.py": right}
    exercise(tmp_path, right, {"g": cases}, students)
    suggest(tmp_path, "--write")
    written = (tmp_path / "fixtures/suggested.yaml").read_text()
    assert "checks: [output]\nforbid: ['.sort', while]" in written and "stdin: " in written
    assert losers(tmp_path) == ["ann"]


def test_an_input_on_which_most_differ_is_left_out_and_hides_no_real_fault(tmp_path):
    exercise(tmp_path, BY_AGE, {"ages": AGES + A_TIE}, SORTERS)
    out = suggest(tmp_path, "--write")
    assert "Left out: inputs on which most of them differ" in out and "(3 of 5)" in out
    assert losers(tmp_path) == ["eve"]


def test_a_valid_hook_narrows_the_search(tmp_path):
    hooks = "def valid_sort_age(rows):\n    return len({n for _, n in rows}) == len(rows) < 5\n"
    exercise(tmp_path, BY_AGE, {"ages": AGES + A_TIE}, SORTERS, hooks)
    out = suggest(tmp_path)
    assert "0 differed" in out and "Left out" not in out


def test_shrinking_keeps_to_the_rules_too(tmp_path):
    right = "def f(xs):\n    return len(xs)\n"
    wrong = "def f(xs):\n    return {3: 3, 4: 4}.get(len(xs), -1)\n"
    cases = "cases:\n  - call: f([1, 2, 3])\n  - call: f([5, 6, 7, 8])\n"
    hooks = "def valid(xs):\n    return len(xs) > 2\n"
    exercise(tmp_path, right, {"g": cases}, {"ann.py": wrong}, hooks)
    assert "gave -1, expected 5" in suggest(tmp_path)


SEVERAL = """def mean(xs):
    return sum(xs) / len(xs)


def total(xs, *, start=0):
    return start + sum(xs)


class Jar:
    def __init__(self):
        self.level = 0

    def put(self, count):
        if count > 5:
            return "too many"
        self.level += count
"""
GROUPS = {
    "mean": "compare: {tolerance: 0.01}\ncases:\n  - call: mean([1, 2, 4])\n  - call: mean([3])\n",
    "total": "cases:\n  - call: total([1, 2], start=3)\n  - call: total([4])\n",
    "jar": "cases:\n  - script: |\n      jar = Jar()\n      jar.put(3)\n      jar.level\n",
}


def test_each_function_is_searched_and_written_as_its_group_judges(tmp_path):
    rounding = SEVERAL.replace("sum(xs) / len(xs)", "round(sum(xs) / len(xs), 3)")
    students = {
        "ann.py": rounding,
        "ben.py": rounding + "\n",
        "cat.py": "def mean(xs):\n    return sum(xs[:3]) / len(xs[:3])\n",
        "dan.py": SEVERAL.replace("start + sum", "min(start, 3) + sum"),
    }
    exercise(tmp_path, SEVERAL, GROUPS, students)
    out = suggest(tmp_path, "--write")
    assert "Of 4 submissions with every case of `mean` passed, 1 differed" in out
    assert "Of 3 submissions with every case of `total` passed, 1 differed" in out
    assert "Not searched: the scripts or programs in `jar`." in out
    assert "compare: {tolerance: 0.01}" in (tmp_path / "fixtures/suggested.yaml").read_text()
    second = (tmp_path / "fixtures/suggested-2.yaml").read_text()
    assert "start=" in second and "compare" not in second
    assert losers(tmp_path) == ["cat", "dan"]


def test_audit_tells_what_it_searched_from_what_it_could_not(tmp_path):
    reference = SEVERAL.replace("start + sum(xs)", "start + sum(xs) if len(xs) < 4 else 0")
    exercise(tmp_path, reference, GROUPS)
    out = cli(tmp_path, "fixtures", "audit", "--tries", 250).out
    caught, _, rest = out.partition("Not caught, and not searched")
    unsearched, _, missed = rest.partition("Wrong, and not caught")
    assert "without `self.level += count`: jar" in caught and "No search told" not in out
    assert "`count > 5` -> `count >= 5`" in unsearched and "len(xs)" not in unsearched
    advice = missed.partition("`len(xs) < 4` -> `len(xs) <= 4`\n")[2].splitlines()[1]
    assert "to fixtures/total.yaml" in cli(tmp_path, *shlex.split(advice)[1:]).out


def test_a_program_is_audited_on_its_written_cases_only(tmp_path):
    program = "n = int(input())\nprint('big' if n > 10 else 'small')\n"
    exercise(tmp_path, program, {"g": "cases: [{stdin: '3'}, {stdin: '30'}]"}, {"ann.py": program})
    out = cli(tmp_path, "fixtures", "audit").out
    assert "`n > 10` -> `n < 10`: g" in out and "No search told" not in out
    assert "`n > 10` -> `n >= 10`" in out.partition("not searched")[2]
    out = suggest(tmp_path)
    assert "Nothing was searched" in out and "differed" not in out


def test_add_takes_any_function_with_keywords_even_beside_scripts(tmp_path):
    exercise(tmp_path, SEVERAL, GROUPS)
    ran = cli(tmp_path, "fixtures", "add", "--group", "jar", "--call", "total([7], start=2)")
    assert "total([7], start=2): the reference gives 9" in ran.out
    added = "  - call: total([7], start=2)\n    expected: 9\n"
    assert (tmp_path / "fixtures/jar.yaml").read_text() == GROUPS["jar"] + added
    ran = cli(tmp_path, "fixtures", "add", "--group", "jar", "--xs", "[1]")
    assert ran.code == 2 and "names no `function`" in ran.err
    ran = cli(tmp_path, "trace", "1")
    assert ran.code == 2 and "Name it under `function:`" in ran.err
