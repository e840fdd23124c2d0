import sys
from types import SimpleNamespace

import pytest

from bot.cli import main


@pytest.fixture
def homestretch(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["homestretch", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code, out=printed.out, err=printed.err)

    return run
