"""Render the views as HTML pages."""
