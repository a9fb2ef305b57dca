"""The deck on paper: as a PDF, and as files for others. Typst comes with the extra `print`."""
