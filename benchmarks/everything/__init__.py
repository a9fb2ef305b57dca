"""Every feature through every interface, at the usual size and at a large one.

The usual game is for three players under the published rules. The large one is for six, with the
largest deck that house rules allow and one card drawn a turn. Where the size is a number of games,
tables or new cards, the large one is ten times the usual. Each run deals from a new seed, which it
prints.

Each figure is one run by the wall clock. Beside it is the CPU time of every process that took
part, the browser and its driver among them. Commands are whole processes in a pseudo-terminal, from
start to exit or to their prompt. A move in the terminal or the browser is the average over the last
fifty or so of a game, the `normal` bots' among them, without any pause for show.

The phone is Chromium with an empty cache, 150 ms of latency and 1.6 Mbit/s. Its processor is not
slowed. It needs the extra `dev`, and Linux or macOS. The guests need root on Linux.
"""
