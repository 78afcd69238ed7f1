"""What every lane stands on: its interface, its view of a file, and its way to other files."""
