"""The odds of a relay. docs/odds.md explains the method."""
