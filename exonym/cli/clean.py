"""`exonym clean`."""

from typing import Annotated

from typer import Option

import exonym
from exonym.cli.status import Out


def clean(
    out: Out = "out",
    keep: Annotated[int, Option(min=1, help="Results to keep for each language.")] = 1,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would go.")] = False,
) -> None:
    """Free the artifacts that no kept result needs."""
    freed = exonym.clean(out, keep=keep, dry_run=dry_run)
    print(
        f"{'Would free' if dry_run else 'Freed'} {freed['bytes'] / 1e6:,.1f} MB: "
        f"{freed['files']:,} files, with {freed['results']:,} older results."
    )
