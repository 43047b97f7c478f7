"""Objects that behave as Python's values do, and stand for any of them."""
