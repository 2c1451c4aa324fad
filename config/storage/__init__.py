"""The data folder: its secret key, its database and the backups."""
