"""Turn a Job into an Outcome, within its limits, in a sandbox here or on a cluster."""
