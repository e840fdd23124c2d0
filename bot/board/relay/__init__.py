"""The relay in words and controls."""
