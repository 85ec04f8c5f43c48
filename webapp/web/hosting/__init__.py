"""Serving many people at once: the server, its guards, queue and cache."""
