"""What hosting needs of the database: upgrades, backups, the move to PostgreSQL, shards and purges."""
