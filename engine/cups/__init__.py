"""Cups: several races with one champion. A cup knows its races only by the places that they gave."""
