"""The odds of a chase. docs/chase.md explains the method."""
