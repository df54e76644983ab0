"""The flow that users start, with the fields of its run form."""

from prefect import flow

from exonym.flows.context import current_run
from exonym.flows.parent import mine_languages


@flow(name="mine", persist_result=False)
def mine(corpora: list[str], languages: list[str], out: str, profile: str) -> None:
    mine_languages(current_run.get())
