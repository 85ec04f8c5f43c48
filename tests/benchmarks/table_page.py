"""The page to beat: our solver, server and htmx, but with a <td> for each cell."""

import threading

import numpy as np
from flask import Flask, request
from waitress.server import create_server

from tests.helpers import ROOT
from webapp.core import edits, solve

PAGE = """<!doctype html><script src="/static/vendor/htmx.min.js"></script>
<style>
table {{ border-collapse: collapse; table-layout: fixed; font: 6px/6px monospace }}
td {{ width: 7px; height: 7px; padding: 0 }} .w {{ background: #234 }} .p {{ background: #26e }}
</style>
<div id="holder">{board}</div>
<script>
holder.onpointerup = ({{ target }}) => htmx.ajax("POST", "/solve", {{
  target: "#holder", values: {{ row: target.parentNode.rowIndex, col: target.cellIndex }} }});
</script>"""
CELLS = np.array(["<td>0</td>", '<td class="w">1</td>', '<td class="p">0</td>'], object)


def serve(maze):
    """Serve on loopback, in a thread that ends with the benchmark; gives the address."""
    app, history = Flask(__name__, static_folder=ROOT / "static"), [maze]

    def board():
        kinds, solution = history[-1].walls.astype(int), solve(history[-1])
        kinds[solution.path[:, 0], solution.path[:, 1]] = 2
        rows = "".join(f"<tr>{''.join(row)}</tr>" for row in CELLS[kinds])
        facts = f'data-link="{len(history)}" data-moves="{solution.moves}"'
        return f'<table id="board" {facts}>{rows}</table>'

    @app.get("/")
    def page():
        return PAGE.format(board=board())

    @app.post("/solve")
    def toggle():
        cell = int(request.form["row"]), int(request.form["col"])
        history.append(edits.painted(history[-1], np.array([cell])))
        return board()

    server = create_server(app, host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{server.effective_port}/"
