"""Facts about actions: which may be repeated, and whether a call worked."""
