"""To be written."""


def verify() -> None:
    raise NotImplementedError


def compare() -> None:
    raise NotImplementedError
