"""Keeping the credentials of URLs out of parameters, which Prefect stores and shows.

A parameter holds a reference: the URL without its credential, and where that is kept. Only a
reference that `serve` made, unchanged, leads to a credential, so the run form cannot send one to
another address, nor name a variable of its own.
"""

import json
import os
import re
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from prefect import get_client
from prefect.blocks.system import Secret
from prefect.runtime import deployment, flow_run

from exonym.engine.deployment_names import ON_DEMAND
from exonym.errors import InputError, redact

# How `serve` hands the URLs to the runs that it starts, which are its child processes.
_SERVED_URLS = "EXONYM_SERVED_URLS"
_VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
_REFERENCE = re.compile(r"#credential-\d+-of-[A-Za-z0-9-]+$")
_REMOVED = "#credential-removed"


def reference_to(url: str, deployment: str, kept: dict[str, str]) -> str:
    """The URL itself if it holds no credential; else a reference, under which it joins `kept`."""
    if "://" in url and _VARIABLE.search(redact(url)):
        raise InputError(
            f"{redact(url)}: a variable can stand only before the @ or after the ? of a URL."
        )
    if redact(url) == url:
        return url
    kept[reference := f"{redact(url)}#credential-{len(kept) + 1}-of-{deployment}"] = url
    return reference


def store_credentials(kept: dict[str, dict[str, str]], for_work_pool: bool) -> None:
    """Put each deployment's URLs where its runs will find them.

    A work pool's runs start elsewhere, so their URLs go into one Secret block a deployment, as
    they are written: a variable is then read by the worker, and its value never reaches Prefect.
    """
    if not for_work_pool:
        served = {key: _expanded(url) for urls in kept.values() for key, url in urls.items()}
        os.environ[_SERVED_URLS] = json.dumps(served)
        return
    for name, own in kept.items():
        # Each holds the file's `out` too, since another file may take over `on-demand`.
        if urls := kept[ON_DEMAND] | own:
            Secret(value=json.dumps(urls)).save(_block_name(name), overwrite=True)
        else:
            forget_credentials(name)


def forget_credentials(deployment_name: str) -> None:
    with suppress(ValueError):  # there were none
        Secret.delete(_block_name(deployment_name))


def with_credential(parameter: str) -> str:
    """The URL that a reference stands for. Any other text comes back as it is."""
    if parameter.endswith(_REMOVED):
        raise InputError(
            f"The credential typed for {parameter.removesuffix(_REMOVED)} was not kept; "
            "start a new run, or put the URL in the schedule file."
        )
    if not _REFERENCE.search(parameter):
        return parameter
    served: dict[str, str] = json.loads(os.environ.get(_SERVED_URLS, "{}"))
    if parameter in served:
        return served[parameter]
    with suppress(ValueError, KeyError):  # no such block, or no such URL in it
        block: Any = Secret.load(_block_name(deployment.name or ON_DEMAND))
        return _expanded(block.get()[parameter])
    raise InputError(
        f"No credential is kept for {redact(parameter)}; put the URL in the schedule file, "
        "and serve it again."
    )


def remove_typed_credentials() -> None:
    """The form refuses a credential, unless its validation has been switched off."""

    def removed(value: Any) -> Any:
        if isinstance(value, list):
            return [removed(item) for item in value]
        has_credential = isinstance(value, str) and redact(value) != value
        return redact(value).strip() + _REMOVED if has_credential else value

    given = flow_run.get_parameters()
    if (safe := {key: removed(value) for key, value in given.items()}) != given:
        with get_client(sync_client=True) as client:
            client.update_flow_run(flow_run.id, parameters=safe)


def _block_name(name: str) -> str:
    return f"exonym-{name.lower()}"


def _expanded(url: str) -> str:
    def value(variable: re.Match[str]) -> str:
        if not (text := os.environ.get(variable[1], "").strip()):
            raise InputError(f"{redact(url)} needs the variable {variable[1]}, which is not set.")
        # A value may be a whole login or a whole query, and may be percent-encoded already.
        in_login = "@" in url[variable.end() :] and "?" not in url[: variable.start()]
        return quote(text, safe="%:" if in_login else "%:/?@!$&'()*+,;=")

    return _VARIABLE.sub(value, url)
