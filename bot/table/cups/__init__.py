"""Cups at the table. `service` saves a change, `edits` holds people's changes, and `scheduler` the rest."""
