"""What the theorems about games with choices share."""
