"""The rules by which running a function on stand-ins gives a fact about it."""
