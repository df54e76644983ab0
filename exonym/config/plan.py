"""Checking a request before any heavy work starts."""

import logging
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from exonym.config.models import Models, no_tagger
from exonym.config.profile import load_settings
from exonym.config.settings import Settings
from exonym.corpus.discovery import UNASKED, find_corpora, regional_codes
from exonym.corpus.formats.name_lists import LONGEST_NAME, read_own_names
from exonym.corpus.readers import read_pairs
from exonym.corpus.sources import Corpus
from exonym.engine.warnings import collecting_warnings
from exonym.errors import InputError, redact
from exonym.evaluation.lexicon import read_gold
from exonym.languages.codes import language_of
from exonym.languages.pair import LanguagePair
from exonym.lexicon.corrections import Correction, corrections_in
from exonym.outputs.results import check_writable, result_folder
from exonym.outputs.terms import terms_at
from exonym.store.artifacts import Store
from exonym.store.files import absolute, file_name, locate
from exonym.store.fingerprints import fingerprint_key
from exonym.store.web import is_web, refusal
from exonym.termbases.reading import languages_in
from exonym.termbases.terms import Term

_PAIRS_CHECKED = 200_000

_log = logging.getLogger(__name__)


@dataclass
class Plan:
    """A request that has been checked."""

    corpora: dict[str, list[Corpus]]
    gold: dict[str, dict[str, list[str]]]
    store: Store
    profile: str
    settings: Settings
    max_pairs: int | None
    corrections: Mapping[str, list[Correction]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # the user's own, with their types
    replace: bool = False  # whether a result may become current though it loses most names
    passed_over: list[str] = field(default_factory=list)  # why each of some files was not read
    warnings: list[str] = field(default_factory=list)  # of the whole run, as they are logged
    known: dict[str, list[Term]] = field(default_factory=dict)  # the user's termbase, by language

    @property
    def source(self) -> str:
        return self.settings.corpus.source

    @cached_property
    def models(self) -> Models:
        return Models(self.settings)

    @property
    def retry_seconds(self) -> Sequence[float]:
        return self.settings.resources.retry_seconds

    def shared_urls(self) -> list[str]:
        """What every worker must be able to open, besides the store."""
        corpora = {
            url for group in self.corpora.values() for corpus in group for url in corpus.urls
        }
        models = (self.settings.tagger.model, self.settings.semantic.model)
        folders = [str(Path(model).resolve()) for model in models if Path(model).is_dir()]
        return [*sorted(corpora), *folders]

    def fetch_models(self, cluster_gpus: int | None) -> str:
        """Have the models ready, and name the device that they will run on."""
        self.models.cluster_gpus = cluster_gpus
        self.models.fetch(with_tagger=bool(self.corpora))
        return self.models.device

    def is_ingested(self) -> bool:
        """Whether every file is as an earlier run read it."""
        return all(_was_ingested(self.store, c) for group in self.corpora.values() for c in group)


def make_plan(
    locations: Sequence[str],
    languages: Sequence[str],
    out: str,
    profile: str,
    overrides: Mapping[str, object] | None,
    gold: str | None = None,
    max_pairs: int | None = None,
    names: str | None = None,
    replace: bool = False,
    known: str | None = None,
) -> Plan:
    with collecting_warnings([]) as warnings:
        settings = load_settings(profile, overrides)
    if max_pairs is not None and max_pairs < 1:
        raise InputError("The most pairs to mine must be 1 or more.")
    source = settings.corpus.source
    if settings.tagger.backend == "list" and not (names or known):
        raise InputError(
            "tagger.backend = 'list' mines only your own names; give them with --names or --known."
        )
    if not (names or known or settings.has_tagger):
        raise no_tagger(source)
    listed = read_own_names(absolute(names), source) if names else {}
    corpora: dict[str, list[Corpus]] = {}
    store = Store(absolute(out))
    apart = [
        f"{store.out}/artifacts",
        *(absolute(place) for place in (gold, names, known) if place),
    ]
    downloads = f"{store.out}/downloads"
    found, skipped = find_corpora(locations, languages, settings.corpus, downloads, apart)
    with collecting_warnings(warnings):
        for reason in skipped:
            _log.warning("Passed over: %s", reason)
    # Leaving a language out is the user's choice, and no fault for the others' reports to show.
    warnings = [warning for warning in warnings if not warning.endswith(UNASKED)]
    for corpus in found:
        corpora.setdefault(corpus.language, []).append(corpus)
    answers = _find_gold(absolute(gold), list(corpora), source) if gold else {}
    terms = _read_known(absolute(known), regional_codes(found, languages), source) if known else {}
    _check_some_language_reads(store, corpora, max_pairs)
    check_writable(store.out)
    folders = {code: result_folder(store.out, LanguagePair(source, code)) for code in corpora}
    corrections = {code: corrections_in(folder) for code, folder in folders.items()}
    return Plan(
        dict(sorted(corpora.items())),
        answers,
        store,
        profile,
        settings,
        max_pairs,
        corrections,
        listed,
        replace,
        skipped,
        warnings,
        terms,
    )


def _check_some_language_reads(
    store: Store, corpora: Mapping[str, Sequence[Corpus]], max_pairs: int | None
) -> None:
    """One good language is reason enough to run; a bad one then fails by itself, at ingest."""
    problems = []
    for group in corpora.values():
        try:
            for corpus in group:
                if not _was_ingested(store, corpus):
                    deque(
                        islice(
                            read_pairs(corpus, Counter()), min(max_pairs or 2**62, _PAIRS_CHECKED)
                        ),
                        0,
                    )
            return
        except InputError as error:
            problems.append(str(error))
    raise InputError("\n".join(dict.fromkeys(problems)))


def _was_ingested(store: Store, corpus: Corpus) -> bool:
    try:
        return all((key := fingerprint_key(url)) and store.find(key) for url in corpus.urls)
    except OSError:
        return False


def _read_known(url: str, codes: Sequence[str], source: str) -> dict[str, list[Term]]:
    """A termbase may also hold whole sentences, which are no names."""
    return {
        str(language_of(code)): [term for term in terms if len(term.source) <= LONGEST_NAME]
        for code, terms in terms_at(url, codes, source).items()
    }


def _find_gold(url: str, languages: Sequence[str], source: str) -> dict[str, dict[str, list[str]]]:
    if is_web(url) and (refused := refusal(url)):
        raise refused
    filesystem, path = locate(url)
    is_folder = filesystem.isdir(path)
    files = [f"{url}/{file_name(p)}" for p in filesystem.ls(path, False)] if is_folder else [url]
    pairs = {file: LanguagePair.named(file_name(file).split(".")[0]) for file in sorted(files)}
    named = {language_of(p.target): file for file, p in pairs.items() if p and p.source == source}
    if not is_folder and not any(named) and filesystem.exists(path):
        held = languages if len(languages) == 1 else languages_in(url, source)
        named = dict.fromkeys(held, url)
    found = {code: read_gold(named[code], code, source) for code in languages if code in named}
    if not found:
        if not filesystem.exists(path):
            raise InputError(f"{redact(url)} does not exist.")
        raise InputError(
            f"{redact(url)} has no gold for {', '.join(languages)}; "
            f"a gold file is named like {LanguagePair(source, languages[0])}.tsv."
        )
    return found
