"""The `maze` command, which is also `python -m webapp`."""

import atexit
import gc

from webapp.cli.failures import exit_on_failure

# Importing makes many objects and no garbage. Looking for some, then and at exit, would take a
# fifth of a short command's time.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def run() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    with exit_on_failure():  # even an import that fails must not exit as "not solved"
        from webapp.cli.main import main

        main(prog_name="maze")


if __name__ == "__main__":
    run()
