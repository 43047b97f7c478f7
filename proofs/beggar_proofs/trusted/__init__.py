"""The code that must be right for "proved" to be true. With `statements`, it is all that a sceptic reads."""
