"""Each game's words, picture and commands."""
