"""Check `forbid` and `require` by reading the source, before any of it runs."""
