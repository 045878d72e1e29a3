"""Find a small edit with which a failing submission passes."""
