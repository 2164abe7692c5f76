"""Other spellings of the same sounds: British ones, informal ones and contractions."""

import re
from functools import lru_cache

from voxcheck.tasks.words.normaliser.rule import table

_OUR = (
    "arb|ard|arm|behavi|cand|clam|col|demean|endeav|fav|ferv|flav|glam|harb|hon|hum|lab|neighb|od"
    "|parl|ranc|rig|rum|sav|savi|splend|succ|tum|val|vap|vig"
)
_RE = "calib|cent|fib|goit|lit|lust|meag|met|mit|och|sab|scept|somb|spect|theat"
_DOUBLED_L = (
    "barre|cance|channe|chise|counci|counse|dia|due|equa|fue|funne|grove|initia|jewe|labe|leve|libe"
    "|marsha|marve|mode|pane|peda|penci|quarre|rave|reve|riva|shove|signa|snorke|spira|swive|tota"
    "|towe|tunne|woo|yode"
)
_TO_AMERICAN = [
    (re.compile(british), american)
    for british, american in (
        (rf"({_OUR})our", r"\1or"),
        (rf"({_RE})re(?=s?$|piece|fold|line|glass)", r"\1er"),
        (rf"({_RE})r(?=ed$|ing$)", r"\1er"),
        (r"manoeuvre?", "maneuver"),
        (r"(?<=ver)(?=d$)", "e"),
        (rf"({_DOUBLED_L})ll(?=ed|ing|er|or|ous|en|ist)", r"\1l"),
        (r"(?<=\w{3})([iy])s(?=(e|es|ed|ing|er|ers|able|ably|ation|ations|ational)$)", r"\1z"),
        (r"(def|off|lic|pret)ence", r"\1ense"),
        (r"(anal|catal|dial|epil|monol|prol)ogu(?:e(?=s?$)|(?=ed|ing))", r"\1og"),
        (r"(an|arch|c|f|gyn|h|leuk|medi|p|pal)ae(?=[cdmosv])", r"\1e"),
        (r"(^|f|rrh|hom)oe(?=a|dem|soph|str|t[aiu]|op)", r"\1e"),
        (r"(appal|distil|enrol|enthral|fulfil|instal|instil)(?=s?$|ment)", r"\1l"),
        (r"(skil|wil)(?=ful)", r"\1l"),
        (r"(judg|acknowledg)ement", r"\1ment"),
        (r"(lik|liv|siz|mov)eable", r"\1able"),
        (r"gramme(?=s?$)", "gram"),
        (r"^grey", "gray"),
        (r"(m|sm)ould", r"\1old"),
        (r"^practiz", "practic"),
        (r"^sceptic", "skeptic"),
        (r"^sulph", "sulf"),
        (r"^plough", "plow"),
        (r"^draught", "draft"),
        (r"^cheque(?=s?$|book)", "check"),
        (r"^enquir", "inquir"),
        (r"^aeroplane", "airplane"),
        (r"^(focus|bias|worship|benefit)[spt](?=ed|ing|es|er)", r"\1"),
        (r"^(to|after|back|for|up|down|on)wards$", r"\1ward"),
    )
]
_VARIANTS = table("""
    aluminium: aluminum; ageing: aging; artefact: artifact; artefacts: artifacts; axe: ax;
    cosy: cozy; disc: disk; discs: disks; doughnut: donut; doughnuts: donuts; jewellery: jewelry;
    kerb: curb; kerbs: curbs; moustache: mustache; omelette: omelet; pyjamas: pajamas; gaol: jail;
    storey: story; storeys: stories; tyre: tire; tyres: tires; whisky: whiskey; yoghurt: yogurt;
    mum: mom; mummy: mommy; tonne: ton; tonnes: tons; speciality: specialty; adviser: advisor;
    learnt: learned; spelt: spelled; burnt: burned; dreamt: dreamed; spoilt: spoiled;
    smelt: smelled; spilt: spilled; leant: leaned; chilli: chili; liquorice: licorice;
    chequing: checking; chequered: checkered; ok: okay|o k; alright: all right; til: till|until;
    gonna: going to; wanna: want to; gotta: got to; kinda: kind of; lemme: let me;
    gimme: give me; thru: through; tho: though; cannot: can not; missis: missus; uhm umm: um;
    hm hmmm: hmm; n: and; ay: a; bee: b; see cee sea: c; dee: d; ee: e; ef eff: f; gee: g; aitch: h;
    eye: i; jay: j; kay: k; el ell: l; em: m; en: n; oh: o; pee pea: p; cue queue: q; ar are: r;
    ess: s; tee tea: t; you: u; vee: v; ex: x; why: y; zed zee: z
""")
_CONTRACTIONS = table("""
    can't: can not|cannot; won't: will not; shan't: shall not; let's: let us|lets;
    ain't: aint|(am|is|are) not; y'all: you all; o'clock: oclock; ma'am: maam|madam
""")
_ENDINGS = table(
    "n't: not; 're: are; 've: have; 'll: will|shall; 'm: am; 'd: would|had|did; 's: is|has"
)
_ENDING = re.compile(rf"(.+?)({'|'.join(_ENDINGS)})")
_OTHER_WORDS_WITHOUT_APOSTROPHE = {
    "we're",
    "we'll",
    "he'll",
    "she'll",
    "i'll",
    "she'd",
    "we'd",
    "i'd",
}


@lru_cache(maxsize=8192)
def respellings(word: str) -> tuple[str, ...]:
    """Patterns for the other ways to write a word that is in lower case."""
    if "'" in word:
        return _without_apostrophe(word)
    if word in _VARIANTS:
        return (_VARIANTS[word],)
    american = word
    for british, replacement in _TO_AMERICAN:
        american = british.sub(replacement, american)
    return () if american == word else (american,)


def _without_apostrophe(word: str) -> tuple[str, ...]:
    bare = word.replace("'", "")
    found = [] if word in _OTHER_WORDS_WITHOUT_APOSTROPHE else [bare]
    if word in _CONTRACTIONS:
        return (*found, _CONTRACTIONS[word])
    if contraction := _ENDING.fullmatch(word):
        stem, ending = contraction.groups()
        stems = respellings(stem)
        found.append(f"({'|'.join((stem, *stems))}) {_ENDINGS[ending]}")
        if ending == "'s":
            found += [f"{other}'s" for other in stems if other.isalpha()]
    return tuple(found)
