"""Write a gradebook, or fill an LMS's own, from stored results."""
