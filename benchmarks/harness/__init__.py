"""The real bot in its own process, against a stand-in for Discord that listens on 127.0.0.1 only."""
