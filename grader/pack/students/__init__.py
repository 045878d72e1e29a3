"""Write the students' kit. `kit/` has what runs on their machines."""
