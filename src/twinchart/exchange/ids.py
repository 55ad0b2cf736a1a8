"""The ids under which requests leave the hospital."""


def exchange_id(key: str) -> str:
    """Part of a hash, so it shows no case, arm or order. The letter keeps it from being read as a number."""
    return f"r{key[:16]}"
