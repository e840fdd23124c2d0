"""A player's own characters: saved, imported, and taken into races."""
