"""To be written."""


def review() -> None:
    raise NotImplementedError


def lock() -> None:
    raise NotImplementedError
