"""The proof about the lanes for three or more players. docs/engine-proof.md gives the argument."""
