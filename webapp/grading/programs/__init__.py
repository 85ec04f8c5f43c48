"""Testing a program on the user's own machine. The server never imports this."""
