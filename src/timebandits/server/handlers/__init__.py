"""Carrying out what a page asks for."""
