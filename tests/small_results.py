"""Results that are published from a few rows, with no mining. The rows are model-written."""

from exonym.config.settings import Settings
from exonym.lexicon.corrections import corrections_in
from exonym.lexicon.entries import entries_table
from exonym.outputs.results import publish_result
from exonym.store.artifacts import Store
from exonym.tasks.publish import PUBLISH


def row(source, target, type="LOC", count=5, score=0.9, form="seen"):
    edges = {"source_start": 0, "source_end": len(source), "target_start": 0}
    example = {"source": f"{source}!", "target": f"{target}!", "target_end": len(target)} | edges
    own = {"source": source, "target": target, "type": type, "count": count, "score": score}
    evidence = {"variants": [{"text": target, "count": count}], "examples": [example]}
    return own | evidence | {"form": form, "corrected": False, "reason": "Unsure."}


def publish(out, language, rows):
    """With a threshold of 0.5, and the corrections that stand in the language's folder."""
    store = Store(str(out))
    corrections = corrections_in(f"{out}/en-{language}")
    made = PUBLISH.function(store, [store.put_table(entries_table(rows))], 0.5, corrections)
    settings = Settings().model_dump(mode="json")
    publish_result(store, made.files, {"language": language, "settings": settings})
    return out


def write_corrections(out, language, *lines):
    (out / f"en-{language}/corrections.tsv").write_text("\n".join(lines), "utf-8")
