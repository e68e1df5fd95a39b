"""What is noted of every automation's runs, and the rules that make findings of it."""
