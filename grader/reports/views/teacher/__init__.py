"""What a teacher is shown: the class report, and a page for each student."""
