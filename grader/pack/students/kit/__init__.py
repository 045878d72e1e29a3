"""The parts of a students' kit that run on the student's machine."""
