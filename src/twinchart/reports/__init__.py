"""Findings as pages, on the terminal, and in files."""
