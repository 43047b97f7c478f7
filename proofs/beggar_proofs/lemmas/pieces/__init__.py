"""Casella's construction: long hands made of pieces, which never end against a jack and a plain card."""
