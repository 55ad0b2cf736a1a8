"""To be written."""


def rehearse() -> None:
    raise NotImplementedError
