"""`maze serve` and `maze delete`."""

from contextlib import closing

import click

from webapp.cli.console import reporting, say
from webapp.cli.loading import load


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(host: str, port: int, no_browser: bool) -> None:
    """Run the web app."""
    run = load("webapp.web.hosting.server:run")  # not at the top, for the sake of --help
    with reporting() as settings:
        run(settings, host, port, open_browser=not no_browser, announce=click.echo)


@click.command()
@click.argument("link")
def delete(link: str) -> None:
    """Remove the stored maze that LINK names, and so break every link to it."""
    from webapp.web.links import Links

    with reporting() as settings:
        links = Links(settings)
        links.check_store()
        with closing(links.store):
            links.delete(link)
    say("Deleted.")
