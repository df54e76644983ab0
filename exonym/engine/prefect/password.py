"""The private folder of the server that `serve` starts, and the password that it asks for."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from exonym.errors import InputError
from exonym.store.files import local_draft
from exonym.store.home import cache_folder


def server_home() -> Path:
    return Path(os.environ.get("PREFECT_HOME") or cache_folder("prefect/server")).expanduser()


def close_to_others(home: Path) -> None:
    """An earlier server may have left its database readable by all."""
    for path in (*home.glob("prefect.db*"), *home.glob("password")):
        with suppress(FileNotFoundError):
            path.chmod(0o600)


def kept_password(path: Path) -> str:
    """Made once, so that a browser stays logged in when `serve` is restarted."""
    try:
        if not path.exists():
            with local_draft(path) as draft, suppress(FileExistsError):  # another `serve` won
                draft.touch(mode=0o600)
                draft.write_text(f"admin:{secrets.token_urlsafe()}\n")
                path.hardlink_to(draft)
        password = path.read_text().strip()
    except OSError as error:
        raise InputError(
            f"{path} cannot hold the server's password: {error.strerror}. Set PREFECT_HOME to "
            "another folder."
        ) from None
    if not password:
        raise InputError(f"{path} holds no password; delete it, and a new one is made.")
    return password
