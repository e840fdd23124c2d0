"""Slash commands and controls: each reads its options, calls the table and shows the result.

Importing a module registers its commands, and `tree.py` imports them all.
"""
