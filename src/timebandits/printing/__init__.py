"""The print-and-play deck, as a PDF. It needs the extra `print`."""
