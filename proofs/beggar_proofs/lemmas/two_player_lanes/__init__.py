"""The proof about the two-player lanes. docs/engine-proof.md gives the argument."""
