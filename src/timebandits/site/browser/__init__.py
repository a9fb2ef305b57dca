"""The host that runs inside the browser: its own ways to store and to think."""
