"""`exonym lookup`."""

import json
from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

import exonym
from exonym.cli.display import note
from exonym.cli.evaluate import AsJson
from exonym.cli.mine import Source

_MOST_GUESSED = 10  # languages, unasked: each takes up to a second or two


def lookup(
    name: Annotated[str, Argument(help="In the source or in any mined language.")],
    out: Annotated[str, Option(help="The folder or s3:// URL that was mined into.")] = "out",
    lang: Annotated[str | None, Option(help="Languages, as ru,zh; all by default.")] = None,
    source: Source = None,
    top: Annotated[int, Option(min=1, help="The most entries to show.")] = 200,
    as_json: AsJson = False,
    doubtful: Annotated[
        bool, Option("--doubtful", help="With --json, give rows under the threshold too.")
    ] = False,
    guess: Annotated[
        bool | None,
        Option(help="Guess a spelling in each language with no entry. With --json, only if given."),
    ] = None,
) -> None:
    """Find a name in all mined languages, whatever its spelling, or by one of its words."""
    from exonym.outputs.results import pairs_in
    from exonym.outputs.senses import sense_label
    from exonym.store.files import absolute

    search = partial(
        exonym.lookup,
        name,
        out=out,
        languages=lang or (),
        source=source,
        top=top,
        doubtful=doubtful or not as_json,
    )
    entries = search(guess=bool(guess))
    if as_json:
        print(json.dumps(entries, ensure_ascii=False))
        return
    if guess is None and not any(entry["kept"] and not entry["edits"] for entry in entries):
        if len(lang.split(",") if lang else pairs_in(absolute(out))) <= _MOST_GUESSED:
            entries = search(guess=True)
        else:
            note("For a guess at its spelling, give --lang or --guess.")
    guessed = [entry for entry in entries if entry["form"] == "guessed"]
    entries = [entry for entry in entries if entry not in guessed]
    if not entries:
        note(f"No entry is like '{name}'.")
    for entry in entries:
        facts = [entry["type"], f"count {entry['count']:,}", f"score {entry['score']:.2f}"]
        facts += [] if entry["form"] == "seen" else [entry["form"]]
        facts += ["corrected"] if entry["corrected"] and entry["kept"] else []
        facts += [entry["status"]] if entry["status"] else []
        print(
            _pair(entry),
            f"{entry['source']} → {entry['target']}",
            f"({', '.join(facts)})",
            sep="  ",
        )
        if not entry["kept"]:
            print(f"    left out: {entry['reason']}")
        if entry["concept"] not in ("", entry["source"]):
            print(f"    another name for: {entry['concept']}")
        if sense := sense_label(entry):
            print(f"    one of several senses: {sense}")
        if variants := [f"{v['text']} ×{v['count']}" for v in entry["variants"][:8]]:
            print(f"    seen as: {', '.join(variants)}")
        for example in entry["examples"][:1]:
            print(f"    {example['source']}\n    {example['target']}")
    for entry in guessed:
        spelling = f"{entry['source']} → {entry['target']}"
        print(_pair(entry), spelling, "(a guess, not an entry)", sep="  ")


def _pair(entry: dict[str, Any]) -> str:
    return f"{entry['source_language']}-{entry['language']}"
