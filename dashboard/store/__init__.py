"""Where visitors’ scenarios, history, notes and share links are kept: SQLite or PostgreSQL."""
