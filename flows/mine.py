"""The flow that users start. Its parameters are the fields of the run form."""

from contextlib import ExitStack

from prefect import flow
from prefect.context import FlowRunContext
from prefect.runtime import flow_run

from exonym.config.plan import make_plan
from exonym.config.profile import parse_overrides
from exonym.engine.dask.cluster import Cluster
from exonym.engine.dask.session import cluster_run
from exonym.engine.prefect.credentials import remove_typed_credentials, with_credential
from exonym.engine.prefect.form import OptionalText, Text
from exonym.engine.prefect.states import errors_as_states
from exonym.engine.progress import Progress
from exonym.engine.run import current_run
from exonym.errors import InputError
from exonym.flows.languages import mine_languages
from exonym.languages.pair import ENGLISH, LanguagePair


def _run_name() -> str:
    context = FlowRunContext.get()
    # Whoever starts a deployment by hand may name the run, and Prefect does not say if they did.
    if context and (run := context.flow_run) and run.deployment_id and not run.auto_scheduled:
        return run.name
    given = flow_run.get_parameters()
    source = given["source"] or ENGLISH
    codes = [str(LanguagePair(source, code)) for code in given["languages"]]
    if 0 < len(codes) < 5:
        return f"mine {', '.join(codes)}"
    return f"mine {len(codes) or 'all'} languages"


def _filled(*fields: str | None) -> list[str]:
    """The form's fields are text areas, so Enter or a paste leaves white space in them."""
    return [text for field in fields if field and (text := field.strip())]


def _url(field: str | None) -> str | None:
    return next(map(with_credential, _filled(field)), None)


@flow(name="mine", flow_run_name=_run_name, persist_result=False)
@errors_as_states
def mine(
    corpora: list[Text],
    languages: list[str] = [],  # noqa: B006 (a plain list gives the form a plain field)
    out: Text = "out",
    profile: Text = "default",
    settings: list[Text] = [],  # noqa: B006
    gold: OptionalText = None,
    max_pairs: int | None = None,
    cluster: OptionalText = None,
    workers: int | None = None,
    names: OptionalText = None,
    replace: bool = False,
    source: str | None = None,
    known: OptionalText = None,
) -> None:
    """Mine a lexicon of names from parallel text. A retry computes only what is missing.

    Args:
        corpora: Files, folders, Moses prefixes or URLs that hold the parallel text. A URL with a
            password, token or query belongs in the schedule file.
        languages: Language codes, such as ru or zh-Hant. Leave empty for all that are found.
        out: The folder or s3:// URL for the results and the cache.
        profile: default, fast, paper, paper-2021, or the path of a TOML file.
        settings: Changes to the profile, such as lexicon.threshold=0.8.
        gold: A folder of en-xx.tsv files to score the result against.
        max_pairs: The most sentence pairs to mine for a language.
        cluster: The address of a Dask scheduler. Leave empty to start workers here.
        workers: How many workers to start here; one for each core by default.
        names: A file of names, one a line, to mine whatever the tagger says.
        replace: Make the result current even if it comes from other text and loses over half
            of the names.
        source: The language in which names are found. Leave empty for English.
        known: Your termbase. Its names are mined, and each row is compared with it.
    """
    with ExitStack() as stack:
        # The command line checks its request before Prefect starts, and brings its own run.
        if (run := current_run.get(None)) is None:
            remove_typed_credentials()
            if not (folder := _url(out)):
                raise InputError("Name a folder for the results in the field out.")
            plan = make_plan(
                [with_credential(url) for url in _filled(*corpora)],
                _filled(*languages),
                folder,
                profile.strip(),
                parse_overrides(
                    _filled(*settings) + [f"corpus.source={own}" for own in _filled(source)]
                ),
                _url(gold),
                max_pairs,
                _url(names),
                replace=replace,
                known=_url(known),
            )
            dask = Cluster(workers, _url(cluster))
            run = stack.enter_context(cluster_run(plan, dask, Progress()))
        mine_languages(run)
