"""Putting cases to a command or a function."""
