"""The chase's words, picture and commands, built on the foot race's."""
