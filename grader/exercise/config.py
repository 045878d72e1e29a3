"""Find and read config.yaml."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from grader.common.errors import InputError
from grader.exercise import document, policy
from grader.exercise.document import Faults, Node
from grader.exercise.exercise import MARKS, OVERRIDES, Config
from grader.exercise.given import read as read_given
from grader.exercise.model import Comparison, Output
from grader.protocol.job import Limits
from grader.runner import packages

_REQUIRED = {"reference": "solution.py", "fixtures": "fixtures"}


def built_in_folder() -> Path:
    """The exercise inside the installed package; in a checkout, the one at its top."""
    package = Path(__file__).parents[1]
    return package / "built_in" if (package / "built_in").is_dir() else package.parent


def load(given: Path | None, needs_fixtures: bool = True) -> Config:
    """Read the config at `given`, else ./config.yaml, else the built-in exercise's."""
    if given is None and not Path("config.yaml").exists():
        return _read(built_in_folder() / "config.yaml", needs_fixtures, built_in=True)
    path = given or Path("config.yaml")
    return _read(path / "config.yaml" if path.is_dir() else path, needs_fixtures, built_in=False)


def _output(node: Node) -> Output:
    try:
        return Output(node.text().lower())
    except ValueError:
        raise node.fault(f"`output` must be one of {', '.join(Output)}.") from None


def read_comparison(node: Node, faults: Faults) -> Comparison:
    entries = node.entries([each.name for each in fields(Comparison)], faults)
    given: dict[str, Any] = (
        {"output": _output(entries.pop("output"))} if "output" in entries else {}
    )
    for name, entry in entries.items():
        given[name] = float(entry.number()) if name.endswith("tolerance") else entry.truth()
    return Comparison(**given)


def _limits(node: Node, faults: Faults) -> Limits:
    entries = node.entries([each.name for each in fields(Limits)], faults)
    given: dict[str, Any] = {}
    for name, entry in entries.items():
        with faults.collect():
            if name.endswith("_seconds"):
                given[name] = float(entry.number(0 if name.startswith("free") else 0.01, 86_400))
            else:
                least = {"memory_megabytes": 64, "result_bytes": 1000}.get(name, 0)
                given[name] = entry.whole_number(least, 10**9)
    limits = Limits(**given)
    if "case_cpu_seconds" in given and limits.case_cpu_seconds > limits.submission_cpu_seconds:
        raise entries["case_cpu_seconds"].fault(
            "one case may take longer than the whole submission. "
            "Raise `submission_cpu_seconds` too."
        )
    return limits


def _packages(node: Node) -> tuple[str, ...]:
    for item in node.one_or_more():
        name = item.text()
        try:
            packages.locate((name,))
        except InputError as error:
            raise item.fault(str(error)) from None
    return tuple(sorted(item.text() for item in node.one_or_more()))


def _name(node: Node) -> str:
    if not node.text().isidentifier():
        raise node.fault("`function` must be the function's bare name, without brackets.")
    return node.text()


def _read(path: Path, needs_fixtures: bool, built_in: bool) -> Config:
    root, faults = document.read(path), Faults()

    def existing(node: Node, kind: str = "file") -> Path:
        found = path.parent / Path(node.text().replace("\\", "/")).expanduser()
        if node.is_empty or not (found.is_dir() if kind == "folder" else found.is_file()):
            raise node.fault(
                f"there is no {kind} `{node.text()}`. Create it, "
                f"or give its path relative to {path.name}."
            )
        return found

    readers: dict[str, Callable[[Node], object]] = {
        "function": _name,
        "reference": existing,
        "fixtures": lambda node: existing(node, "folder"),
        "title": Node.text,
        "file_name": Node.text,
        "hooks": existing,
        "mistakes": lambda node: existing(node, "folder"),
        "starter": existing,
        "known_solutions": lambda node: tuple(map(existing, node.one_or_more())),
        "recursion": Node.truth,
        "show_fixes": Node.truth,
        "cap_percent": lambda node: node.number(0, 100),
        "packages": _packages,
        "limits": lambda node: _limits(node, faults),
        "compare": lambda node: read_comparison(node, faults),
        "late": lambda node: policy.read_late_rule(node, faults),
        "overrides": existing,
        "marks": lambda node: tuple(map(existing, node.one_or_more())),
        "files": lambda node: node,  # Read last, when it is known which files hold answers.
    }
    entries = root.entries(readers, faults)
    given: dict[str, Any] = {}
    for key, node in entries.items():
        if key in _REQUIRED or not node.is_empty:
            with faults.collect():
                given[key] = readers[key](node)
    for key in _REQUIRED:
        if key not in entries:
            faults.append(
                f"{root.place}: `{key}` is missing. Add a line such as `{key}: {_REQUIRED[key]}`."
            )
    faults.stop()
    if needs_fixtures and not fixture_files(given["fixtures"]):
        raise entries["fixtures"].fault(
            f"the folder `{entries['fixtures'].text()}` holds no fixtures. "
            "Add a .yaml file of cases."
        )
    reference: Path = given["reference"]
    beside = reference.with_name(f"{reference.stem}_hooks.py")
    folder = Path() if built_in else path.parent
    overrides, marks = folder / OVERRIDES, folder / MARKS
    defaults: dict[str, Any] = {
        "overrides": overrides if overrides.is_file() else None,
        "marks": (marks,) if marks.is_file() else (),
        "function": "",
        "title": given.get("function") or reference.stem,
        "file_name": reference.name,
        "hooks": beside if beside.is_file() else None,
    }
    files = given.pop("files", None)
    config = Config(path=path, built_in=built_in, **(defaults | given))
    return replace(config, files=_files(files, config)) if files else config


def _files(node: Node, config: Config) -> Mapping[str, bytes]:
    optional = config.hooks, config.mistakes, config.overrides, *config.marks
    secret = [config.path, config.fixtures, *config.known_solutions, *filter(None, optional)]
    return read_given(node, config.path.parent, secret, config.reference, config.file_name)


def fixture_files(folder: Path) -> list[Path]:
    """List the group files, without the hidden copies that editors and macOS leave."""
    files = (path for path in folder.iterdir() if path.suffix.lower() in (".yaml", ".yml"))
    return sorted(path for path in files if not path.name.startswith((".", "~")))
