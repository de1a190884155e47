"""The `muggins` command."""

import click

from .match import match
from .serve import serve


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="muggins")
def main() -> None:
    """Cribbage as a service."""


main.add_command(serve)
main.add_command(match)
