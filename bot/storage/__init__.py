"""The only SQL, and the migrations. The same queries run on SQLite and PostgreSQL."""
