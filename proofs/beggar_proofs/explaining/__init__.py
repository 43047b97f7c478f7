"""Turns a failed step into words. It runs only after a proof has failed, or offers hints."""
