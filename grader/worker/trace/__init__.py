"""Follow a case as it runs, in an extra job whose results are shown and never scored."""
