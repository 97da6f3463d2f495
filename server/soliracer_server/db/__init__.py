"""SQLite and PostgreSQL behind one interface. The database is the truth, and memory a cache."""
