"""The relay for 5e and Tales of the Valiant."""
