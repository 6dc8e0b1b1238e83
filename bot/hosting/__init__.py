"""Looking after an installation: backups, restoring one, and checks of its health."""
