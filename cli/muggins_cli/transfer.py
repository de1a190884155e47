"""`muggins export` and `muggins import`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .options import data_dir_option, redis_url_option
from .stores import store_settings
from .systems import need_unix
from .terminal import counted

if TYPE_CHECKING:
    from muggins_service.settings import Settings
    from muggins_service.transfer.store import Report

_file = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.command()
@_file
@redis_url_option
@data_dir_option
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(file: Path, force: bool, **flags: str | None) -> None:
    """Save a store's games, players and records to FILE.

    Stop the service first. FILE holds hidden cards and webhook secrets, so keep it private.
    """
    need_unix("export")
    from muggins_service.transfer.commands import export_to

    with store_settings(flags) as settings:
        report = export_to(file, settings, overwrite=force)
    click.echo(f"Exported {_contents(report)} from {_store(settings)} to {file}")


@click.command("import")
@_file
@redis_url_option
@data_dir_option
def import_(file: Path, **flags: str | None) -> None:
    """Fill an empty store from the FILE of an export.

    Start the service only when this has finished.
    """
    need_unix("import")
    from muggins_service.transfer.commands import import_from

    with store_settings(flags) as settings:
        report = import_from(file, settings)
    if report.replaced_unfinished_import:
        click.echo("Cleared away an earlier import that had not finished")
    click.echo(f"Imported {_contents(report)} into {_store(settings)}")
    if expired := report.expired["game"]:
        click.echo(f"Left out {counted(expired, 'game')} that expired since the export")


def _contents(report: "Report") -> str:
    games, players = (counted(report.moved[noun], noun) for noun in ("game", "player"))
    if tournaments := report.moved["tournament"]:
        games += f", {counted(tournaments, 'tournament')}"
    return f"{games} and {players} ({counted(report.moved.total(), 'key')} in all)"


def _store(settings: "Settings") -> str:
    return "Redis" if settings.redis_url else str(settings.data_dir)
