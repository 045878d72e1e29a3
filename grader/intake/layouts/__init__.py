"""One module for each way that a class's work is laid out.

Each has `NAME` and `read(entries, file_name)`. That returns the hand-ins and the entries that
belong to nobody, or None when the entries are not in its layout.
"""
