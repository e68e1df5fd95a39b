"""What an action is: whether it may be repeated, and whether its call worked."""
