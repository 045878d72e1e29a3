"""Small things that every package shares: text, notes, points and errors."""
