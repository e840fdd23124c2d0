"""The D&D 4e foot race."""
