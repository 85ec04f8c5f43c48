"""The web app: page routes, the JSON API and the board's view model."""

from webapp.web.app import create_app

__all__ = ["create_app"]
