"""The `muggins` command."""

import click

from .accounts import accounts
from .advise import advise
from .analyse import analyse
from .decisions import decisions
from .forget import forget
from .host.command import host
from .match.command import match
from .me.command import me
from .play.command import play
from .rebuild import rebuild
from .score import score
from .serve import serve
from .transfer import export, import_
from .verify.command import verify


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="muggins")
def main() -> None:
    """Cribbage as a service."""


main.add_command(serve)
main.add_command(match)
main.add_command(host)
main.add_command(play)
main.add_command(me)
main.add_command(score)
main.add_command(advise)
main.add_command(analyse)
main.add_command(verify)
main.add_command(decisions)
main.add_command(export)
main.add_command(import_)
main.add_command(rebuild)
main.add_command(forget)
main.add_command(accounts)
