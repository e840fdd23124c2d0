"""homestretch doctor"""


def doctor() -> None:
    """Check the token, the database and its migrations, and print the invite link."""
    raise NotImplementedError
