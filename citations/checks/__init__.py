"""What only `citations check` reports."""
