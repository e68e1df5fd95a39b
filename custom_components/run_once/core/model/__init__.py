"""The records, and the events that change them."""
