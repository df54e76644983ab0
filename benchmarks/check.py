"""`exonym check` beside plain string matching, with a tenth of the mentions replaced."""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from common import joined_gold, parser_for, print_markdown, read_lines, write_lines
from fitting.labels import cleaned, labelled_pairs, written_pairs
from measuring import watch
from rapidfuzz import fuzz, process

import exonym
from exonym.termbases.reading import read_termbase, translations
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED

SHARE = 0.1
ALIKE = 75  # as in the making of NTREX's gold
TOOLS = ("check", "plain")
GROUPS = ("replaced", "lookalikes", "sound", "similar", "untouched")


class Mention(NamedTuple):
    line: int
    name: str
    span: tuple[int, int] | None  # of what is like it in the translation
    is_sound: bool


def targets_of(rows):
    targets = {}
    for name, target in rows:
        targets.setdefault(name, []).append(target)
    return targets


def place_of(targets, text):
    """Where a name stands, by its letters alone, so that no rule of the checker has a say."""
    hits = (fuzz.partial_ratio_alignment(fold_case(own), fold_case(text)) for own in targets)
    best = max(hits, key=lambda hit: (hit.score, hit.src_end))
    start, end = best.dest_start, best.dest_end
    if best.score < ALIKE:
        return None
    if UNSPACED.search(text[start:end]):
        return start, end
    words = [w for w in re.finditer(r"[^\s.,:;!?'’\"«»“”()،-]+", text) if w.end() > start]
    words = [word for word in words if word.start() < end]
    # The letters may take in one of a neighbour's.
    words = [w for w in words if min(w.end(), end) - max(w.start(), start) > 1] or words
    return (words[0].start(), words[-1].end()) if words else None


def has_stems(target, text):
    """Whether the text has the glossary's own spelling, but for the last two letters of a word."""
    words = re.findall(r"[^\s·•,.-]+", fold_case(target))
    stems = (word if UNSPACED.search(word) else word[: max(len(word) - 2, 3)] for word in words)
    return all(stem in fold_case(text) for stem in stems)


def gold_mention(line, name, targets, translation):
    span = place_of(targets, translation)
    is_sound = bool(span) and any(has_stems(own, translation[slice(*span)]) for own in targets)
    return Mention(line, name, span, is_sound)


def gold_set(corpus, language, gold, ending=""):
    """Pairs, a glossary, and each line's names, longest first."""
    sides = (
        map(cleaned, read_lines(Path(f"{corpus}.{code}{ending}"))) for code in ("en", language)
    )
    pairs, targets = list(zip(*sides, strict=True)), translations(read_termbase(str(gold)))
    return f"en-{language}", pairs, targets, mentions_in(pairs, targets)


def mentions_in(pairs, targets):
    names = "|".join(map(re.escape, sorted(targets, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
    return [
        gold_mention(line, name, targets[name], translation)
        for line, (original, translation) in enumerate(pairs, 1)
        for name in dict.fromkeys(pattern.findall(original))
    ]


def pair_set(data, source, language):
    """A name counts where the source has it letter for letter, perhaps with an apostrophe after."""
    sides = (map(cleaned, read_lines(data / f"ntrex/ntrex.{code}")) for code in (source, language))
    pairs = list(zip(*sides, strict=True))
    targets = joined_gold(data / "ntrex-gold", source, language)
    return f"{source}-{language}", pairs, targets, mentions_in(pairs, targets)


def labelled_set(language, labelled):
    """The same from model-labelled pairs, whose labels say where each name stands."""
    rows, mentions = [], []
    for line, ((_, translation), labels) in enumerate(labelled.items(), 1):
        for label in {own.name: own for own in labels if own.is_clear and own.targets}.values():
            rows += [(label.name, target) for target in label.targets]
            start = translation.find(label.written)
            span = (start, start + len(label.written)) if start >= 0 else None
            mentions.append(Mention(line, label.name, span, bool(span)))
    return f"en-{language}", list(labelled), targets_of(dict.fromkeys(rows)), mentions


def spoil(pairs, targets, mentions, seed, by_lookalike):
    """New pairs, the mentions that were replaced, and those that this left alone."""
    rng, pairs = random.Random(seed), list(pairs)
    placed = [mention for mention in mentions if mention.is_sound]
    replaced = []
    for mention in rng.sample(placed, round(SHARE * len(placed))):
        if not any(overlap(mention, other) for other in replaced):
            replaced.append(mention)
    for line, name, (start, end), _ in sorted(replaced, key=lambda mention: -mention.span[0]):
        # Donald Trump is no other name than Trump, nor U.S. than US.
        words, own = set(name.lower().split()), set(map(fold_case, targets[name]))
        others = [
            forms[0]
            for other, forms in targets.items()
            if words.isdisjoint(other.lower().split()) and own.isdisjoint(map(fold_case, forms))
        ]
        nearest = by_lookalike and process.extractOne(targets[name][0], others, scorer=fuzz.ratio)
        english, text = pairs[line - 1]
        other = nearest[0] if nearest else rng.choice(others)
        pairs[line - 1] = english, text[:start] + other + text[end:]
    untouched = [m for m in mentions if not any(overlap(m, other) for other in replaced)]
    return pairs, replaced, untouched


def overlap(one, other):
    is_near = one.line == other.line and one.span
    return is_near and one.span[0] < other.span[1] and other.span[0] < one.span[1]


def checked(languages, pairs, targets):
    source, language = languages.split("-")
    with tempfile.TemporaryDirectory() as folder:
        rows = (f"{name}\t{target}" for name, own in targets.items() for target in own)
        write_lines(glossary := Path(folder, "names.tsv"), ["source\ttarget", *rows])
        sides = [Path(folder, f"text.{code}") for code in (source, language)]
        for path, lines in zip(sides, zip(*pairs, strict=True), strict=True):
            write_lines(path, lines)
        findings = exonym.check(glossary, sides, languages=language, source=source)["findings"]
    return {(finding["line"], finding["source"]) for finding in findings}


def plainly_flagged(pairs, targets, mentions):
    """No target is a substring of the translation, in any case."""
    return {
        (line, name)
        for line, name, *_ in mentions
        if not any(fold_case(own) in fold_case(pairs[line - 1][1]) for own in targets[name])
    }


def measure(draws, language, pairs, targets, mentions):
    flagged, totals = Counter(), Counter()
    for seed, by_lookalike in [*((seed, False) for seed in range(draws)), (draws, True)]:
        spoilt, replaced, untouched = spoil(pairs, targets, mentions, seed, by_lookalike)
        groups = {"replaced": replaced, "untouched": untouched}
        groups["similar"] = [mention for mention in untouched if mention.span]
        groups["sound"] = [mention for mention in untouched if mention.is_sound]
        ours, plain = checked(language, spoilt, targets), plainly_flagged(spoilt, targets, mentions)
        for group, own in ({"lookalikes": replaced} if by_lookalike else groups).items():
            totals[group] += len(own)
            flagged["check", group] += sum(mention[:2] in ours for mention in own)
            flagged["plain", group] += sum(mention[:2] in plain for mention in own)
    cells = (" / ".join(f"{100 * flagged[t, g] / totals[g]:.1f}" for t in TOOLS) for g in GROUPS)
    return [language, len(mentions), sum(mention.is_sound for mention in mentions), *cells]


def ntrex_sets(data, languages=("ru", "tr", "et", "ar", "zh")):
    for code in languages:
        yield gold_set(data / "ntrex/ntrex", code, data / f"ntrex-gold/en-{code}.tsv")


def other_sets(data):
    yield from ntrex_sets(data, ("hi", "ro", "hy", "ta"))
    for folder, stem, codes in (("lemmas", "pud", "de fi pl ko"), ("titles", "xc", "ja th")):
        for code in codes.split():
            corpus = data / folder / f"corpus/{stem}.en-{code}"
            yield gold_set(corpus, code, data / folder / f"gold/en-{code}.tsv")


def unseen_sets(data):
    """Pairs of languages that the rules were not written on."""
    yield from (pair_set(data, *pair) for pair in (("tr", "ru"), ("et", "ro")))
    for code in ("az", "bn", "he", "lt", "sw"):
        yield gold_set(
            data / "breadth/corpus/ntrex", code, data / f"breadth/gold/en-{code}.tsv", ".gz"
        )


def spellings():
    """One name, spelled in ever more ways."""
    rows, rng = [], random.Random(0)
    for count in (1, 100, 1000, 10_000):  # the first loads the dictionary
        words = (
            "Алекс" + "".join(rng.choices("бвгдзклмнпрст", k=4)) + "андрия" for _ in range(count)
        )
        pairs = [("They went to Alexandria.", f"Их ждала {word}.") for word in words]
        start = time.process_time()
        checked("en-ru", pairs, {"Alexandria": ["Александрия"]})
        rows.append([count, time.process_time() - start])
    print_markdown(["spellings", "CPU seconds"], rows[1:], 2)


def development_sets(data):
    for kind, stem, codes in (
        ("news", "news/wmt", "ru tr zh"),
        ("web", "web/corpus/web", "de fi pl"),
    ):
        for code in codes.split():
            ending = ".gz" * (kind == "news")
            paths = [data / f"{stem}.en-{code}.{side}{ending}" for side in ("en", code)]
            yield labelled_set(code, labelled_pairs(f"{kind}.en-{code}", paths))
    yield from (labelled_set(*own) for own in written_pairs())


def speed(data):
    rows = []
    for code in ("ru", "zh"):
        glossary, corpus = data / f"name-lists/en-{code}.tsv.gz", data / f"news/wmt.en-{code}"
        script = "import exonym, sys; exonym.check(*sys.argv[1:])"
        usage = watch([sys.executable, "-c", script, glossary, corpus])
        sizes = (len(read_lines(path)) for path in (glossary, Path(f"{corpus}.en.gz")))
        rows.append([code, *sizes, usage.seconds, usage.coordination, usage.memory])
    print_markdown(["", "glossary rows", "pairs", "seconds", "CPU seconds", "GB"], rows, 1)


if __name__ == "__main__":
    sets = {"ntrex": ntrex_sets, "others": other_sets, "development": development_sets}
    sets["unseen"] = unseen_sets
    parser = parser_for(__doc__)
    parser.add_argument("--only", nargs="+", choices=[*sets, "speed"], default=[*sets, "speed"])
    parser.add_argument("--draws", type=int, default=10, help="how often to draw the tenth")
    arguments = parser.parse_args()
    for part in arguments.only:
        if part == "speed":
            speed(arguments.data)
            spellings()
        else:
            header = [part, "mentions", "sound", *(f"% of {group} flagged" for group in GROUPS)]
            print_markdown(
                header, [measure(arguments.draws, *own) for own in sets[part](arguments.data)]
            )
