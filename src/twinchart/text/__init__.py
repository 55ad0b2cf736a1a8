"""Plain text: its sentences, a model's thinking, word lists and counts in words."""
