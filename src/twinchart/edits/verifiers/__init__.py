"""Checks of a finished twin. They read its text afresh, and share none of its maker's guesses."""
