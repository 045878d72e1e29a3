"""The marks with which the worker describes what a step printed."""

OVERFLOW = "\uffff"
"""Ends `Observation.printed` when there was too much. No right output has this reserved code."""

# `Observation.roles` has one of these letters for each character of the screen.
PRINTED = "p"
"""Standard output that is also in `Observation.printed`, and so may be compared."""
UNCOMPARED = "u"
"""A prompt of `input()`, standard error, or standard output that no check asked for."""
TYPED = "t"
