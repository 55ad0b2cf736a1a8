from loopback.fixtures import other_server, sealed, server, short_waits  # noqa: F401
