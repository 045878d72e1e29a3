"""Help a teacher write cases: add them, check them, audit them and suggest more."""
