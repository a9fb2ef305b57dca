"""Matches kept open for pages: rooms, connections and storage. It knows nothing of HTTP."""
