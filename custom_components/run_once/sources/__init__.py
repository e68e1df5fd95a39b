"""Where work and keys come from."""
