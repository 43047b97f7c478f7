"""The loop in `play`, and what it shows of one deal."""
