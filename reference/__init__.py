"""Everything that is known about Boggle: the solution, the starter, mistakes and hooks."""
