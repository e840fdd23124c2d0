"""The table: who may act, one action at a time, saving, and the clock. It serves every game alike."""
