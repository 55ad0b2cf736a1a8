"""The types that every step of the pipeline shares. This imports nothing else of ours."""
