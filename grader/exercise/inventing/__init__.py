"""Makes up inputs like the written ones, for searches and for checking a mistake's name."""
