"""Short cycles of two players, by the method of Christopher D. Long (2026). See docs/shortest-cycle.md."""
