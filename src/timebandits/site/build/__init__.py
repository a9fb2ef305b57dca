"""Writing the folder. This runs on the builder's computer."""
