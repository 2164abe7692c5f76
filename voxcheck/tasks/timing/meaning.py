"""Whether a few words over the other's speech mean "go on" or "stop"."""

import re
import unicodedata
from typing import Literal

Meaning = Literal["turn", "backchannel", "other words"]

# English, Spanish, French, German, Italian and Portuguese, without their accents.
_GO_ON = """
    ok okay o k kay yes yeah yea yep yup ya yah right alright all sure fine good great cool nice
    perfect exactly true i see got gotcha it understood understand of course go on that's thats
    makes sense thanks thank you wow really indeed absolutely sounds very and so well
    si vale claro ya bueno bien entiendo de acuerdo gracias muy
    oui ouais d'accord daccord je vois merci voila tres bon
    ja genau gut klar stimmt verstehe danke
    certo va bene capisco grazie sim ta tudo bem entendi obrigado obrigada
"""
_STOP = """
    stop wait no nope not hold hang sorry excuse pardon what actually but cancel wrong repeat again
    enough hello hey listen agent operator human representative shush quiet
    para pare espera espere alto perdon disculpe pero
    non arrete arretez attends attendez mais quoi
    nein halt stopp warte warten moment aber entschuldigung
    aspetta aspetti basta scusi nao desculpe
"""
_HUM = re.compile(r"[ahemnuo]*[hm][ahemnuo]*")
_WORDS = frozenset(("home", "name", "moon", "man", "men", "mom", "menu", "mean", "ham", "human"))


def meaning_of(text: str) -> Meaning | None:
    """None if nothing was heard."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    unaccented = "".join(each for each in plain if not unicodedata.combining(each))
    words = re.findall(r"[^\W_]+(?:'[^\W_]+)?", unaccented)
    if not words:
        return None
    if set(words) & set(_STOP.split()) and "problem" not in words:
        return "turn"
    hums = {word for word in words if _HUM.fullmatch(word)} - _WORDS
    return "backchannel" if set(words) - hums <= set(_GO_ON.split()) else "other words"
