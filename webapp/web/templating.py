"""What every template may use."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment

from webapp.core import ALGORITHMS, GENERATORS
from webapp.core.errors import counted
from webapp.core.legend import spoken
from webapp.core.maze import named
from webapp.core.meaning import ROLES
from webapp.grading.judge import ORDERS
from webapp.settings import Settings
from webapp.web.assets import EXAMPLES, modules, stylesheets
from webapp.web.board.readings import legend_digest, legend_rows, reading_cards


class _FixedGlobals(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy. Jinja's own live view is slow to read, which each include and import does."""
        return {**self.globals, **(d or {})}


def furnish_templates(app: Flask, settings: Settings) -> None:
    app.jinja_environment = _FixedGlobals
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(counted=counted, named=named, spoken=spoken)
    app.jinja_env.filters.update(
        legend_digest=legend_digest, legend_rows=legend_rows, reading_cards=reading_cards
    )
    app.jinja_env.globals.update(
        ALGORITHMS=ALGORITHMS,
        GENERATORS=GENERATORS,
        EXAMPLES=EXAMPLES,
        ORDERS=sorted(ORDERS),
        ROLES=ROLES,
        STYLESHEETS=stylesheets(),
        MODULES=modules(),
        settings=settings,
    )
