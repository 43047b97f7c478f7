"""Naming the cause of a failure.

`search` and `fitting` only make guesses. A guess is named if, as `hypothesis` predicts its answers, it gives
all that the program gave, and if it then passes the trial in `confirmation`.
"""
