"""What people see and change: letters, keys, breakers and counts."""
