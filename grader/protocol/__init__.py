"""All that the grader and the worker both know: jobs, steps, values and outcomes."""
