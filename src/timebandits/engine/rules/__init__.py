"""What a game is played with: cards, abilities, rule files and presets."""
