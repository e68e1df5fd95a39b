"""Carries a live run's steps to the rules, and their answers back."""
