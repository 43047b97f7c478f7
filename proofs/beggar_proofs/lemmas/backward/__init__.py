"""Backward play is exact: a trick by `forward`, undone in `rewinding`, and a whole tree in `walking`."""
