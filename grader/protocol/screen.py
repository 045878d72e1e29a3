"""The letters with which `Observation.roles` says where each character of a screen came from."""

PRINTED = "p"
"""Standard output that is also in `Observation.printed`, and so may be compared."""
UNCOMPARED = "u"
"""A prompt of `input()`, standard error, or standard output that no check asked for."""
TYPED = "t"
