"""Compare one value, printed text or written file with the reference's."""
