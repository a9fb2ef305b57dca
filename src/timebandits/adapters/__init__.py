"""Time Bandits in PettingZoo and OpenSpiel. docs/research.md is the guide; they need extra `rl`."""
