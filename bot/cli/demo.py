"""homestretch demo"""

from typing import Annotated

import typer


def demo(
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Open the practice table: the real bot on an offline Discord, in your browser."""
    raise NotImplementedError
