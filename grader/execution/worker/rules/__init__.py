"""Check `forbid` and `require`: read the source, and watch the run for what reading leaves open."""
