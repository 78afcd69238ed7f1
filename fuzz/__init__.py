"""Coverage-guided fuzzing of the code that reads other people's bytes."""
