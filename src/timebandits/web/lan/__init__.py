"""Reaching the table from other devices on the local network."""
