"""The networks behind `hard`, and what they are shown."""
