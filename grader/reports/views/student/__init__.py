"""What a student is shown: the failing cases, advice, and how the score adds up."""
