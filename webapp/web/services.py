"""What every request shares."""

from flask import current_app, request

from webapp.core import Maze
from webapp.formats import Choices, Reading
from webapp.settings import MB, Settings
from webapp.web.hosting.cache import Cache
from webapp.web.hosting.network import hostname, is_only_local, network_roots
from webapp.web.hosting.throttle import Gate
from webapp.web.links import Linked, Links


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.cache = Cache(settings.cache_mb * MB)
        self.links = Links(settings, self.cache)
        self.links.check_store()
        self.gate = Gate(settings.heavy_jobs, settings.heavy_queue)
        self.bound: tuple[str, int] | None = None  # host and port, which only `maze serve` knows

    def share_root(self) -> str:
        """The site's URL as other people should be given it, with no last slash."""
        if self.settings.public_url:
            return self.settings.public_url.rstrip("/")
        own = request.root_url.rstrip("/")
        if self.bound and is_only_local(hostname(own)):
            return next(iter(network_roots(*self.bound)), own)
        return own


def services() -> Services:
    shared: Services = current_app.extensions["maze"]
    return shared


def read_upload(data: bytes, choices: Choices) -> Reading:
    return services().links.read(data, choices)


def link_to(maze: Maze, before: Linked | None = None) -> Linked:
    return services().links.link(maze, request.remote_addr or "", before)
