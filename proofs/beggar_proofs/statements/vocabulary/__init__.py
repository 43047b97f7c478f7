"""The terms in which the theorems are stated."""
