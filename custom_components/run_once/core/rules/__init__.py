"""What each event does to an operation, its letter and its breaker."""
