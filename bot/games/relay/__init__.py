"""The relay's words, picture and commands."""
