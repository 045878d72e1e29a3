"""Find and read config.yaml."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.common.errors import InputError
from grader.exercise import document, policy
from grader.exercise.document import Faults, Node, Readers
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


def _compare_setting(name: str, node: Node) -> object:
    if name == "output":
        return Output(node.choice(list(Output)))
    return float(node.number()) if name.endswith("tolerance") else node.truth()


def _limit(name: str, node: Node) -> float:
    if name.endswith("_seconds"):
        return float(node.number(0 if name.startswith("free") else 0.01, 86_400))
    return node.whole_number({"memory_megabytes": 64, "result_bytes": 1000}.get(name, 0), 10**9)


def _fields(record: type, node: Node, read: Callable[[str, Node], object]) -> dict[str, Any]:
    """Read a mapping whose keys are the fields of a dataclass."""
    return node.settings({each.name: partial(read, each.name) for each in fields(record)})


def read_comparison(node: Node) -> Comparison:
    return Comparison(**_fields(Comparison, node, _compare_setting))


def _limits(node: Node) -> Limits:
    given = _fields(Limits, node, _limit)
    limits = Limits(**given)
    if given.get("case_cpu_seconds", 0) > limits.submission_cpu_seconds:
        raise node["case_cpu_seconds"].fault(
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
    return tuple(sorted(node.texts()))


def _name(node: Node) -> str:
    if not node.text().isidentifier():
        raise node.fault("`function` must be the function's bare name, without brackets.")
    return node.text()


def _readers(path: Path) -> Readers:
    def existing(node: Node, kind: str = "file") -> Path:
        found = path.parent / node.path()
        if node.is_empty or not (found.is_dir() if kind == "folder" else found.is_file()):
            raise node.fault(
                f"there is no {kind} `{node.text()}`. Create it, "
                f"or give its path relative to {path.name}."
            )
        return found

    return {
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
        "limits": _limits,
        "compare": read_comparison,
        "late": policy.read_late_rule,
        "overrides": existing,
        "marks": lambda node: tuple(map(existing, node.one_or_more())),
        "files": lambda node: node,  # Read last, when it is known which files hold answers.
    }


def load(where: Path | None, needs_fixtures: bool = True) -> Config:
    """Read the config at `where`, else ./config.yaml, else the built-in exercise's."""
    built_in = where is None and not Path("config.yaml").exists()
    path = built_in_folder() if built_in else where or Path()
    path = path / "config.yaml" if path.is_dir() else path
    root, readers, faults = document.read(path), _readers(path), Faults()
    entries = root.entries(readers, faults)
    filled = {key: node for key, node in entries.items() if key in _REQUIRED or not node.is_empty}
    given = faults.read(filled, readers)
    for key, value in _REQUIRED.items():
        if key not in entries:
            faults.append(f"{root.place}: `{key}` is missing. Add a line such as `{key}: {value}`.")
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
    return replace(config, files=read_given(files, config)) if files else config


def fixture_files(folder: Path) -> list[Path]:
    """List the group files, without the hidden copies that editors and macOS leave."""
    files = (path for path in folder.iterdir() if path.suffix.lower() in (".yaml", ".yml"))
    return sorted(path for path in files if not path.name.startswith((".", "~")))
