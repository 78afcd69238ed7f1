"""The manual, and the code that generates parts of it."""
