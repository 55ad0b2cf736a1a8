"""From stored answers to metrics, gates, checks and diagnoses."""
