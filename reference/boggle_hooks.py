"""The hooks that the grader calls. Each is optional; docs/config.md describes them."""

from .boards import orientations, parse, shrink, size, spell
from .diagnosis import diagnose
from .drawing import draw_html, draw_text
from .generation import generate
from .probes import probes
from .tracing import trace

__all__ = [
    "diagnose",
    "draw_html",
    "draw_text",
    "generate",
    "orientations",
    "parse",
    "probes",
    "shrink",
    "size",
    "spell",
    "trace",
]
