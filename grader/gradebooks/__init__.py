"""Rosters in and gradebooks out."""
