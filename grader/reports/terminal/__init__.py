"""Write a run's summary, and one student's feedback, for the terminal."""
