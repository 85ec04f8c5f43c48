"""One route for one action."""
