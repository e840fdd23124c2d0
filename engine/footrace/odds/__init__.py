"""The odds of a foot race. docs/odds.md explains the method."""
