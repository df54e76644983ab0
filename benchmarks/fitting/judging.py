"""What a corpus's labels say of a draft. None means that they cannot tell."""

from collections import defaultdict

from exonym.lexicon.variants import are_variants
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED
from fitting.spans import bare, likeness

_UNLIKE = 0.6


class Judge:
    def __init__(self, corpus):
        self.corpus, self.worth = corpus, defaultdict(float)
        for label in corpus.every_label():
            key = label.name.casefold()
            self.worth[key] = max(self.worth[key], label.worth)

    def answers(self, draft):
        return set(map(fold_case, self.corpus.answers(draft.source, draft.mentions[0].is_person)))

    def name(self, draft):
        """How far its English is a name. A row for a doubtful one is seldom called wrong."""
        is_judged = not (self.corpus.swapped or self.corpus.is_listed)
        return self.worth[draft.source.casefold()] ** 0.5 if is_judged else None

    def pair(self, draft):
        """Whether it has the name's translation, in whatever form."""
        corpus, answers = self.corpus, self.answers(draft)
        is_right = fold_case(draft.target) in answers
        if corpus.swapped or (corpus.is_listed and not is_right):
            is_lost = all(
                (m.source_text, draft.source) in corpus.swapped or m.source_text in corpus.strays
                for m in draft.mentions
            )
            is_like = likeness(draft.target, {*answers, corpus.respell(draft.source)}) >= _UNLIKE
            is_other = corpus.swapped or not is_like
            return False if is_lost and is_other and not is_right else None
        if corpus.is_listed:
            return True
        if not self.worth[draft.source.casefold()]:
            return None
        if corpus.frequent:
            is_spaced = not UNSPACED.search(draft.target)
            return is_right or (is_spaced and any(_is_form_of(draft, a) for a in answers))
        return is_right or any(
            bare(label.written) == bare(mention.target)
            for mention in draft.mentions
            for label in corpus.labels[mention.source_text, mention.target_text]
            if label.name.casefold() == draft.source.casefold()
        )


def _is_form_of(draft, answer):
    target = fold_case(draft.target)
    return are_variants(target, answer) and likeness(target, [answer]) > _UNLIKE
