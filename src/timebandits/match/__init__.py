"""A game with people at it. Plain code: no input, output, clock, thread or asyncio."""
