"""The commands and controls that belong to the relay alone."""
