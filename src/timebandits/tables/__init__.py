"""Seats, turns and storage for games between devices. It knows nothing of HTTP."""
