"""Everything that is saved. `races.py` saves a race, and each other kind of record has a module beside it.

`database` connects to SQLite or PostgreSQL, and `operations` holds what only a host needs.
"""
