"""A worker's own program: pickled jobs in and pickled outcomes out, until its pipe closes."""

import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

HEADER = 8  # bytes, which hold the size of what follows


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(HEADER) + message


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    began = time.thread_time()
    return work(), time.thread_time() - began


def _outcome_of(job: bytes) -> bytes:
    try:
        return pickle.dumps(timed(pickle.loads(job)), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        error.add_note(f"In a worker:\n{''.join(traceback.format_tb(error.__traceback__))}")
        return pickle.dumps(error)


def _main(niceness: str, *preload: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then stops its workers
    if sys.platform != "win32":
        os.setpgid(0, 0)  # but no new session, as Linux heeds niceness only within one
        os.nice(int(niceness))
    with suppress(BrokenPipeError), os.fdopen(os.dup(sys.stdout.fileno()), "wb") as outcomes:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing else can write to the pipe
        for module in preload:
            import_module(module)
        while size := int.from_bytes(sys.stdin.buffer.read(HEADER)):
            outcomes.write(framed(_outcome_of(sys.stdin.buffer.read(size))))
            outcomes.flush()


if __name__ == "__main__":
    _main(*sys.argv[1:])
