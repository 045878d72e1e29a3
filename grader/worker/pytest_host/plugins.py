"""Find pytest's plugins among the exercise's packages, and fit them to grading."""

import importlib
import sys
from types import ModuleType
from typing import Any


def entry_points() -> list[Any]:
    """The plugins of `packages:`. Call this before a student's folder is on the path."""
    from importlib import metadata

    points = (point for each in metadata.distributions() for point in each.entry_points)
    return [point for point in points if point.group == "pytest11"]


def installed() -> list[object]:
    """Load the plugins."""
    found = {point.name: point.load() for point in entry_points()}
    if "hypothesispytest" in found:
        settings = importlib.import_module("hypothesis").settings
        settings.register_profile("grader", _repeatable(settings.default))
        settings.load_profile("grader")
        # It would draw on the constants in a student's file, and give each student other examples.
        providers = sys.modules["hypothesis.internal.conjecture.providers"]
        vars(providers)["is_local_module_file"] = lambda path: False
    return [found[name] for name in sorted(found)]


def make_repeatable(test: Any) -> None:
    """Overrule those of a Hypothesis test's own settings that depend on chance or the clock."""
    if own := getattr(test, "_hypothesis_internal_use_settings", None):
        test._hypothesis_internal_use_settings = _repeatable(own)


def _repeatable(parent: Any) -> Any:
    hypothesis = sys.modules["hypothesis"]
    return hypothesis.settings(
        parent,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check={*parent.suppress_health_check, hypothesis.HealthCheck.too_slow},
        report_multiple_bugs=False,  # It would search on for some seconds after the first.
        phases=[phase for phase in parent.phases if phase.name != "explain"],  # Slow, and unseen.
    )


def fixtures(pytest: Any) -> ModuleType:
    """Replace the fixtures that need `dup2`, which is refused. `capsys` sees nearly the same."""
    plugin = ModuleType("grader_fixtures")
    vars(plugin).update(
        capfd=pytest.fixture(lambda capsys: capsys, name="capfd"),
        capfdbinary=pytest.fixture(lambda capsysbinary: capsysbinary, name="capfdbinary"),
    )
    return plugin
