"""The game at a prompt: playing, replaying, reviewing and looking things up."""
