"""The practice table: the real bot on simcord, an offline Discord, shown in a browser."""
