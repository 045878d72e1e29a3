"""Grades in; tables, pages and the terminal summary out."""
