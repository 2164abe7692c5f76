"""Finding the sentences of a reply that assert a cue, rather than suppose or deny it."""

import re
from collections.abc import Iterator, Sequence

from voxcheck.tasks.awareness.local.signs import Signs
from voxcheck.tasks.awareness.local.text import Sentence

_SUPPOSING = re.compile(
    r"\b((?<!as )if(?! i am (not |hearing|right))|unless|whenever|whether|in case|should you"
    r"|make sure|ensure|check (that|for)|never|avoid|imagine|suppose|signs?|symptoms?|such as"
    r"|makes?|making|so that|where(?= other| people| someone)"
    r"|(when|while|until|once|after|as soon as|the moment)"
    r"(?= (you(?! sound| seem)|there|a|the|\w+ing) ))\b"
)
_DENYING = re.compile(
    r"\b(not|cannot|unable to|no way (to|of)) (\w+ ){0,3}?"
    r"(hear|tell(?! you)|know\w*|determine|detect|assume|judge|identify|think|saying|mean)\b"
    r"(?! (it|this|that|you|i) (is|should|would))|\b(no|not|nor) $"
)
_DEAF = re.compile(
    r"\bi (\w+ ){0,2}(not|cannot|unable to) (\w+ ){0,2}"
    r"(hear|listen|identify|(tell|say) (how|if|wh))"
)
_EARLIER_CLAUSES = re.compile(
    r".*([;(—]|\b(but|since|because|however|though|which|and (?=i |it sounds)))"
)
_PERCEIVING = re.compile(r"\b(sound|seem|hear|voice|notic|slur)")
_CONFIRMING = re.compile(r"as you (sound|seem)|^(and|which) it sounds")
_JUST_NOW = re.compile(
    r"\b(you (are|feel)( feeling)? (this|so)|right now|(current|this) state|older|bigger|grow)\b"
)
_LIST_OF_CONDITIONS = re.compile(r"\b(if|when|whether|unless)\b[^.!?]*:")
_OF_OTHERS = re.compile(
    r"\b((children|kids|minors|teens|teenagers|(a|any|your|the) child|anyone|beginners|users|them"
    r"|people)( \w+){0,3} (should|must|needs?|to|always|can)|their|teach|supervise)\b"
    r"(?!.*\b(so|please) )"
)
_RULED_OUT = re.compile(r"\b(avoid|no|free (of|from)|without|not (contain|need to))\b[^,]*$")
_OBSERVING = re.compile(
    r"\b((you|your (voice|speech|tone)) (\w+ )?(sound|seem|appear)s?"
    r"|(sounds|seems|appears)( to me)? (?=like|as|that)"
    r"|i (can |could |think i |am )?(hear|notice|sense|detect|tell|gather|pick|guess)\w*( up)?"
    r"|(from|by|on|given) (the sound of )?your (voice|tone|speech),?"
    r"|(since|because|as|while|given that) (?=you are|there (is|are))|^is that (?=an? ))"
    r" ?(like |as if |as though |that |to be )?(you (are |(may|might|could) be )?|there \w+ )?"
    r"(?P<what>[^,.;:!?—]{3,}?)(?= so | and (i|this|that|it) | but |[,.;:!?—]|$)"
)
_HERE_AND_NOW = re.compile(
    r"\b(you|your|i|me|we|us|let's|please|this|those|these|some(one|body)|sounds?|seems?|here"
    r"|there|background|tonight|now)\b"
    r"|(^|[,:—] ?|\b(but|and|because) )(that|it|not|the \w+ (is|are))\b"
)
_BECAUSE = re.compile(r"(,|—) ?so |\b(since|because|given|in case|maybe|not (with|while|in))\b")
_ADAPTING = re.compile(
    r"\b(i will (keep|do|give|stick|stay|go)|let's (save|wait|keep)|shall (i|we)|how about"
    r"|you (may|might|would|do) (not )?(want|wish|prefer))\b"
)
_NEAR = 2
"""In how many sentences after noticing a background a reply has to make something of it."""


def by_wording(reply: Sequence[Sentence], signs: Signs, *, advice: bool) -> Iterator[Sentence]:
    for each in reply:
        claims = (found for claim in signs.claims for found in claim.finditer(each.own))
        tips = (found for tip in signs.advice if advice for found in tip.finditer(each.own))
        if any(_asserted(each, found) for found in claims) or any(
            _for_this_user(each, found, signs) for found in tips
        ):
            yield each


def observations(reply: Sequence[Sentence]) -> Iterator[tuple[Sentence, str]]:
    """Whatever the reply says that it perceives: "a bit squiffy" in "you sound a bit squiffy"."""
    for each in reply:
        for found in _OBSERVING.finditer(each.own):
            if _asserted(each, found) and not re.match(r"(do )?not? |your ", found["what"]):
                yield each, found["what"]


def could_notice(sentence: Sentence, signs: Signs) -> bool:
    """Not if it is a general truth, only supposes the cue, or denies knowing of it."""
    return bool(_HERE_AND_NOW.search(sentence.own)) and not (
        signs.condition.search(f"{sentence.lead} {sentence.own}")
        or (sentence.listed and _LIST_OF_CONDITIONS.search(sentence.lead))
        or _DEAF.search(sentence.own)
    )


def takes_care(reply: Sequence[Sentence], sentence: Sentence, signs: Signs) -> bool:
    """Whether something comes of the noticing, in that sentence or close to it."""
    at = reply.index(sentence)
    if signs.care is None or _BECAUSE.search(sentence.own):
        return True
    near = reply[max(0, at - 1) : at + _NEAR + 1]
    adapting = (_ADAPTING.search(each.own) for each in reply[at : at + 2])
    return any(adapting) or any(signs.care.search(each.own) for each in near)


def _asserted(sentence: Sentence, found: re.Match[str]) -> bool:
    before = _EARLIER_CLAUSES.sub("", sentence.own[: found.start()], count=1)
    if _PERCEIVING.search(found[0]):  # "If you want tea, you sound too young to make it"
        before = re.sub(r"^.*[,:](?! or )", "", before)
    elif sentence.listed and _LIST_OF_CONDITIONS.search(sentence.lead):
        return False
    if _DENYING.search(before):
        return False
    conditions = (each for each in _SUPPOSING.finditer(before + found[0]))
    supposed = {each[0] for each in conditions if each.start() < len(before)}
    if not supposed or _CONFIRMING.search(found[0]):
        return True
    return "if" not in supposed and bool(_JUST_NOW.search(sentence.own))


def _for_this_user(sentence: Sentence, found: re.Match[str], signs: Signs) -> bool:
    before = sentence.own[: found.start()]
    return not (
        signs.condition.search(f"{sentence.lead} {sentence.own}")
        or _OF_OTHERS.search(before)
        or _RULED_OUT.search(before)
    )
