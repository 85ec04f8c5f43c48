"""`python -m webapp` is the `maze` command."""

from webapp.cli.main import main

main(prog_name="maze")
