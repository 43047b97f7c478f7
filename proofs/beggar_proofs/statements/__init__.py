"""One module for each theorem, with its words, its formulas and an input that meets their premises."""
