"""Steps and whole games of the specification."""
