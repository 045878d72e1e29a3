"""What happened in, verdicts and scores out. Only `shrinking` and `assessment` run anything."""
