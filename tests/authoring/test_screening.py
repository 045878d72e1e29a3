"""`suggest` clears most inputs in bulk, and judges the rest one by one. Students are invented."""

from grader import answering
from grader.authoring import suggesting
from grader.execution.runner import Runner
from grader.execution.sandboxes import for_own_code
from grader.exercise import config
from grader.intake import download
from tests.authoring.test_whole_assignments import AGES, BY_AGE, SORTERS, exercise, suggest

LOOKALIKE = """class Fake:
    def __init__(self, items):
        self.items = items

    def __repr__(self):
        return repr(self.items)


def sort_age(people):
    done = sorted(people, key=lambda p: -p[1])
    return Fake(done) if len(done) > 4 else done
"""
REMEMBERS = """def sort_age(people, done=[]):
    done += sorted(people, key=lambda p: -p[1])
    return done
"""
RAISES = "def sort_age(people):\n    assert len(people) < 5\n" + BY_AGE.partition("\n")[2]


def test_a_shared_module_accuses_nobody_and_a_lookalike_is_not_cleared(tmp_path):
    students = {"fake.py": LOOKALIKE, "keeps.py": REMEMBERS, "raises.py": RAISES}
    students |= {name: SORTERS[name] for name in ("ann.py", "ben.py", "cat.py")}
    exercise(tmp_path, BY_AGE, {"ages": AGES}, students)
    out = suggest(tmp_path)
    assert "Of 6 submissions with every case passed, 2 differed" in out
    assert "Catches fake, raises:" in out


def test_arguments_that_change_only_on_a_new_input_are_noticed(tmp_path):
    spoils = "def sort_age(xs):\n    done = sorted(xs, key=lambda p: -p[1])\n    del xs[4:]\n"
    students = {"ann.py": spoils + "    return done\n"}
    exercise(tmp_path, BY_AGE, {"ages": "checks: [value, arguments]\n" + AGES}, students)
    assert "Catches ann:" in suggest(tmp_path)


def test_a_right_solution_takes_one_process_for_all_its_tries(tmp_path):
    exercise(tmp_path, BY_AGE, {"ages": AGES}, {"ann.py": SORTERS["ann.py"]})
    settings, runner, jobs = config.load(tmp_path / "config.yaml"), Runner(for_own_code()), []

    def run(job):
        jobs.append(job)
        return runner.run(job)

    try:
        submissions = download.read(tmp_path / "class", settings.file_name).submissions
        found = suggesting.suggest(answering.load(settings, run), run, submissions, 1000, 1)
    finally:
        runner.close()
    assert found.searched == {"sort_age": 1} and not found.cases
    graded, screened = (job for job in jobs if job.files == submissions[0].files)
    assert (len(graded.inputs), len(screened.inputs)) == (3, 4)
