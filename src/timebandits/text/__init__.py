"""Every sentence that a player reads. All of it is plain text, built from a View."""
