"""A cup's one message, its picture, and the GM's panel for it."""
