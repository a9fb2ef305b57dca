"""Time Bandits for learning agents. docs/research.md is the guide."""
