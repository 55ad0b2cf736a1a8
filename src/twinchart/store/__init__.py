"""The run folder, and its SQLite file."""
