"""To be written."""


def tune() -> None:
    raise NotImplementedError
