"""The `maze` command, which is also `python -m webapp`."""

from webapp.cli.failures import exit_on_failure


def run() -> None:
    with exit_on_failure():  # even an import that fails must not exit as "not solved"
        from webapp.cli.main import main

        main(prog_name="maze")


if __name__ == "__main__":
    run()
