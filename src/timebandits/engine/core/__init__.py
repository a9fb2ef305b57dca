"""The packed state machine, which knows no names. All of it is compiled."""
