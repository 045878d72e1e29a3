"""Help a teacher start an exercise and write its cases."""
