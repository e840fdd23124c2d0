"""Everything that is saved, in SQLite or PostgreSQL, through SQLAlchemy Core."""
