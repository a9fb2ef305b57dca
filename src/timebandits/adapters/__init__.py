"""Time Bandits for learning agents. docs/research.md is the guide; frameworks need extra `rl`."""
