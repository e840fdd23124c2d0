"""Cups at the table. `service` saves a change, `controls` holds people's changes, and `director` the rest."""
