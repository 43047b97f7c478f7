"""What the proofs share. None of it can make a fact."""
