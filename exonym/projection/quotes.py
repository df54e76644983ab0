"""Quotes and title marks in the translation."""

import regex

from exonym.corpus.bitext import Side

_QUOTED = regex.compile(
    r'«[^«»]+»|»[^«»]+«|„[^„“”"]+[“”"]|“[^“”]+”|”[^”]+”|"[^"]+"|《[^《》]+》|〈[^〈〉]+〉|「[^「」]+」'
    r"|『[^『』]+』|<[^<>]+>|(?<!\w)['‘‚][^'‘’]+['’‘]"
)


def quoted_runs(atoms: Side) -> dict[int, int]:
    """The first atom of each quotation, with the atom after its last word."""
    found = {}
    for sentence, text in enumerate(atoms.texts):
        for quote in _QUOTED.finditer(text):
            span = atoms.span(sentence)
            inside = [
                atom
                for atom, start in enumerate(atoms.bounds[span, 0].tolist(), span.start)
                if quote.start() < start < quote.end() - 1 and atoms.is_word[atom]
            ]
            if inside:
                found[inside[0]] = inside[-1] + 1
    return found
