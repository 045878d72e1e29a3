"""Make an exercise from a solution and the unittest or pytest file that a teacher has."""
