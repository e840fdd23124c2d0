"""Python runs this as each worker starts, since workers inherit the bot's import path."""

from benchmarks.harness import profile

profile.start(worker=True)
