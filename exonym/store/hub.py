"""`hf://`: saying why a repository on the Hugging Face Hub cannot be had."""

from typing import Any

from exonym.errors import ExonymError, InputError, describe, redact


def check_repository(filesystem: Any, path: str) -> None:
    """The file system remembers a repository that it has found, so it asks the Hub only once."""
    url = redact(f"hf://{path}")
    try:
        filesystem.resolve_path(path)
    except FileNotFoundError:
        filesystem.invalidate_cache()
        raise InputError(
            f"{url} names no repository or revision on the Hugging Face Hub; check the spelling, "
            "and set HF_TOKEN if it is private."
        ) from None
    except (ValueError, NotImplementedError):
        raise InputError(
            f"{url} is not a valid address; write it as hf://datasets/OWNER/NAME/PATH."
        ) from None
    except Exception as error:  # the Hub's HTTP client has errors of its own
        raise ExonymError(f"{url} could not be fetched: {describe(error).rstrip('.')}.") from None
