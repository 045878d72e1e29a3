"""`grader fixtures add`, `check`, `audit` and `suggest`."""

from argparse import Namespace

from grader.authoring.fixtures import adding, auditing, checking, messages, suggesting, typed
from grader.cli import running
from grader.cli.terminal import say
from grader.exercise import config, exercise
from grader.exercise.document import Faults
from grader.intake import download
from grader.pipeline import answering


def add(options: Namespace) -> int:
    faults = Faults()
    bare = exercise.read(config.load(options.config, needs_fixtures=False), faults)
    faults.stop()
    about = {key: text for key in ("name", "why") if (text := getattr(options, key)) is not None}
    case = typed.from_options(bare, options.group, options.call, options.extra, about)
    with running.teachers_runner() as runner:
        added = adding.add(bare, runner.run, options.group, [case])
        say(*messages.of_new_case(added, adding.mistakes_caught(added.key, runner.run)))
    return 0


def check(options: Namespace) -> int:
    settings = config.load(options.config)
    with running.teachers_runner() as runner:
        review = checking.review(settings, runner.run)
    say(*messages.of_review(settings, review))
    return 1 if review.faults else 0


def audit(options: Namespace) -> int:
    settings = config.load(options.config)
    with running.runner(options) as runner:
        key = answering.load(settings, runner.run)
        findings = auditing.audit(key, runner.run, options.tries, options.jobs or runner.jobs)
    say(*messages.of_audit(key, findings, options.tries))
    return 1 if any(finding.gap for finding in findings) else 0


def suggest(options: Namespace) -> int:
    settings = config.load(options.config)
    submissions = download.read(options.path, settings.file_name, given=settings.files).submissions
    with running.runner(options) as runner:
        key = answering.load(settings, runner.run)
        if options.write:  # Refuse now what would be refused after the search.
            adding.group_path(key.exercise, suggesting.GROUP)
        at_once = options.jobs or runner.jobs
        found = suggesting.suggest(key, runner.run, submissions, options.tries, at_once)
        say(*messages.of_suggestions(key, found, options.tries))
        new = [example.case for search in found.values() for example, _ in search.cases]
        if options.write:
            for group, cases in suggesting.by_group(key, new).items():
                say(*messages.of_addition(adding.add(key.exercise, runner.run, group, cases)))
        elif new:
            say("Check that these are fair inputs, then add them all with --write.")
    return 0
