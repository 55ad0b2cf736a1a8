"""Prompts, questions and judges: from a case to its requests."""
