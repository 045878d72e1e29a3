"""Files, calls and limits in; what happened out. Nothing here knows an expected answer."""
