"""The commands: arguments, files and exit statuses."""
