"""The end of setup.sh: build the WebAssembly guest, and try the exercise in this image."""

import sys
from contextlib import closing
from pathlib import Path

from grader.common.errors import GraderFault, InputError
from grader.exercise.exercise import Config
from grader.judging.key import AnswerKey
from grader.pack.gradescope import layout
from grader.pipeline import answering
from grader.runner import packages, sandboxes
from grader.runner.local import Runner
from grader.runner.sandboxes import Sandbox, wasm
from grader.runner.sandboxes.wasm import building


def _try(config: Config, sandbox: Sandbox) -> AnswerKey:
    with closing(Runner(sandbox)) as runner:
        return answering.load(config, runner.run)


def prepare(root: Path) -> None:
    config = layout.enter(root)
    key = _try(config, sandboxes.for_own_code())
    # Even if this kernel has Landlock, a run's may not, and a run is too small to build in.
    print("Building the WebAssembly sandbox.", flush=True)
    building.ready(packages.locate(key.job.packages))
    try:
        _try(config, wasm.Wasm())
    except (InputError, GraderFault) as error:
        print(f"Warning: where there is no Landlock, nobody will get a score. {error}")
    print("The autograder is ready.")


if __name__ == "__main__":
    try:
        prepare(Path(sys.argv[1]))
    except (InputError, GraderFault) as error:
        sys.exit(f"The autograder could not be set up. {error}")
