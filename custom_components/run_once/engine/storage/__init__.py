"""The way to the store, and what is kept while the store is down."""
