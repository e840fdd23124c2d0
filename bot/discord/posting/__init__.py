"""Puts boards in channels, through one queue per race."""
