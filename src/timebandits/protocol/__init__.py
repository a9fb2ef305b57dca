"""Commands, messages, and a match as one device may see it. docs/protocol.md describes them."""
