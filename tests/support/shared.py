"""Outside sample files, which lie beside the checkout and are no part of it."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def needs_shared(what):
    return pytest.mark.skipif(
        not (SHARED / what).exists(), reason=f"../shared/{what} is not beside this checkout"
    )
