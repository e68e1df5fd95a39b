"""The benchmark. Each section runs in a process of its own."""
