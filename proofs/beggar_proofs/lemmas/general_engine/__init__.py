"""The proof about the general engine. docs/engine-proof.md gives the argument."""
