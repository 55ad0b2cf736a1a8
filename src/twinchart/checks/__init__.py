"""Check a finished run: against its own store, and against another run."""
