"""`grader export`."""

from argparse import Namespace
from fractions import Fraction
from pathlib import Path

from grader import files
from grader.classlist import table
from grader.cli.terminal import say
from grader.errors import InputError
from grader.gradebooks import columns
from grader.gradebooks import export as gradebooks
from grader.judging.scoring import show
from grader.reports import folder
from grader.text import counted


def export(options: Namespace) -> int:
    home: Path = options.results.parent if options.results.is_file() else options.results
    record = folder.read_record(home)
    results, output = gradebooks.stored(record), options.output
    inputs = [
        options.gradebook,
        *(home / name for name in (folder.RECORD, folder.CACHE, *record["files"])),
    ]
    if output.exists() and any(path and path.exists() and path.samefile(output) for path in inputs):
        raise InputError(
            f"{output} is an input, and inputs are never overwritten. Give another --output."
        )
    max_score = Fraction(record["max_score"])
    if options.gradebook is None:
        if options.column or options.overwrite:
            raise InputError(
                "--column and --overwrite are for a gradebook. Give one with --gradebook."
            )
        files.replace(
            output, gradebooks.plain(results, options.points or max_score, options.zero_missing)
        )
        say(f"Wrote {counted(len(results), 'row')} to {output}")
        return 0

    gradebook = table.read(options.gradebook)
    column = columns.find(gradebook, options.column, options.points)
    filling = gradebooks.Filling(
        gradebook, column, column.points or max_score, options.overwrite, options.zero_missing
    )
    files.replace(output, filling.fill(results))
    where = f'"{column.heading}" ({gradebook.lms} gradebook, out of {show(filling.points)})'
    same = f"; {filling.already_right:,} had that grade already" if filling.already_right else ""
    say(f"Filled {counted(len(filling.changes), 'row')} of {where}{same}")
    if column.points is None:
        say(
            "Warning: the column does not say what it is out of, so scores were not scaled. "
            "--points scales them."
        )
    for remark, who in filling.remarks.items():
        say(f"{remark}:", *(f"  {person}" for person in who))
    say(f"Wrote {output}")
    return 0
