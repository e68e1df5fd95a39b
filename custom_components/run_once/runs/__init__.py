"""All that reads the internals of Home Assistant's automation and script runs."""
