"""The foot race's words, picture and commands."""
