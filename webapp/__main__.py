"""`python -m webapp` is the `maze` command."""

from webapp.cli import main

main(prog_name="maze")
