"""Show the marks, and send them to the learning system."""
