"""`exonym clean`."""

from typing import Annotated

from typer import Option

import exonym
from exonym.cli.status import Out


def clean(
    out: Out = "out",
    keep: Annotated[int, Option(min=1, help="Results to keep for each language.")] = 1,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only name the files that would go.")
    ] = False,
) -> None:
    """Free older results, and the artifacts and downloads that no kept result needs."""
    freed = exonym.clean(out, keep=keep, dry_run=dry_run, on_file=print if dry_run else None)
    print(
        f"{'Would free' if dry_run else 'Freed'} {freed['bytes'] / 1e6:,.1f} MB: "
        f"{freed['files']:,} files, with {freed['results']:,} older results."
    )
