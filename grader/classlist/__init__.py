"""Who is who: the roster, matching, lateness and overrides."""
