"""Turn a solution's doctests into cases: find them, split them, try them and write them."""
