"""Asking models: concurrency, retries, budget and batches. Nothing else calls one."""
