"""The table as a folder of static files: the same page and the same Python, run by Pyodide."""
