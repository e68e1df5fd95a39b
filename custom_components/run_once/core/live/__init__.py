"""What each step of a live run writes in the journal, and what a resume skips."""
