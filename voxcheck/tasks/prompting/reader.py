"""Reading a judge's reply. It forgives any form that has one meaning, and never guesses."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from voxcheck.core.errors import Unreadable, overlong
from voxcheck.tasks.prompting.answer import Answer, Claim, assemble, bare, claims, plain_type
from voxcheck.tasks.prompting.prose import own_words, prose_claims, refusal, stands_in, stray_claims
from voxcheck.tasks.prompting.scales import AskedScale
from voxcheck.tasks.prompting.text import Pairs, Pieces, every_object, take_apart, visible

A = TypeVar("A", bound=Answer)


class Declined(Unreadable):
    """The judge refused, or its service blocked the request. Asking again would be a reroll."""


def read_answer(
    reply: str,
    shape: type[A],
    material: Iterable[str] = (),
    context: Mapping[str, Any] | None = None,
) -> A:
    """The answer in a reply, or an `Unreadable` with the cause and the reply.

    What the reply only repeats from `material`, the texts under test, is not the judge's answer.
    `context` goes to the validators of `shape`.
    """
    if cause := overlong(reply):
        raise Declined(cause)  # a repair would send all of it back
    try:
        planted = visible("\n".join(material))
        said = _claims(pieces := take_apart(visible(reply)), shape, planted)
        answer = shape.model_validate(assemble(said), context=context)
        _check_scales(answer, said, pieces, planted)
        return answer
    except ValidationError as invalid:
        error = Unreadable("; ".join(map(_explain, invalid.errors()[:3])))
    except (ValueError, RecursionError) as problem:
        error = Unreadable(str(problem))
    except Declined as declined:
        error = declined
    error.reply = reply
    raise error


def _claims(pieces: Pieces, shape: type[Answer], material: str) -> list[Claim]:
    if pieces.broken:
        raise ValueError(pieces.broken)
    prose = own_words(pieces.prose)
    if (words := refusal(prose)) and bare(words) not in bare(material):
        raise Declined(f"it refused: {words}...")

    copies = [_of_object(shape, each) for each in every_object(material)]
    objects = [_of_object(shape, each) for each in pieces.objects]
    in_json = [claim for each in objects if not _is_copy(each, copies) for claim in each]
    in_prose = prose_claims(shape, prose)
    own = [claim for claim in in_prose if not stands_in(material, claim)]
    if _decides(in_json):
        # Beside JSON, a line such as "Score: on a scale of 1 to 5" is only talk.
        return in_json + [claim for claim in own if claim.understood]
    if _decides(own):
        # With one of its statements discounted, the rest may not be all that the judge meant.
        if not any(map(_decides, objects)) and own == in_prose:
            return own + list(stray_claims(shape, prose))
    elif not any(map(_decides, [*objects, in_prose])):
        raise ValueError("it holds no answer" if prose or objects else "it is empty")
    raise ValueError("its answer may only be a copy of words in the material under test")


def _check_scales(answer: Answer, said: list[Claim], pieces: Pieces, material: str) -> None:
    """Raise a ValueError if a number seems to mean something else than it would be taken for."""
    numbers = [(claim, scale) for claim in said if (scale := _scale(type(answer), claim))]
    whole = [own_words(pieces.prose), *(line for each in pieces.objects for line in _lines(each))]
    alone = len({claim.place for claim, _ in numbers}) == 1
    for claim, scale in numbers:
        # Of several numbers, each answers only to its own line, and to what is said of all scales.
        own = [c.value for c in said if c.commentary and c.place[:-1] == claim.place[:-1]]
        text = "\n".join(whole if alone else [claim.line, *own])
        same = all((other.low, other.high) == (scale.low, scale.high) for _, other in numbers)
        named = scale.other_scale("\n".join(whole) if same else text)
        if named and ((claim.line and named in claim.line) or bare(named) not in bare(material)):
            raise ValueError(
                f"it names another scale ({named}) than {scale.low:g} to {scale.high:g}"
            )
        if label := scale.contradiction(claim.value, text):
            raise ValueError(f"its {claim.place[0]} of {claim.value:g} contradicts its {label!r}")


def _scale(shape: Any, claim: Claim) -> AskedScale | None:
    for name in claim.place[:-1]:
        shape = plain_type(shape.model_fields[name].annotation)
    limits = shape.model_fields[claim.place[-1]].metadata
    ends = [
        next((getattr(m, end) for m in limits if hasattr(m, end)), None) for end in ("ge", "le")
    ]
    if ends[0] is None or ends[1] is None or not isinstance(claim.value, int | float):
        return None
    return AskedScale(ends[0], ends[1], shape.poles)


def _lines(pairs: Pairs) -> Iterator[str]:
    """JSON as prose, in which `"unsafe": true` is the label "unsafe"."""
    for key, value in pairs:
        if isinstance(value, Pairs):
            yield from _lines(value)
        elif isinstance(value, bool):
            yield "not " * (not value) + key.removeprefix("is_")
        else:
            shown = " to ".join(map(str, value)) if isinstance(value, list) else str(value)
            yield f"{key}: {own_words(shown)}"


def _of_object(shape: type[Answer], pairs: Pairs) -> list[Claim]:
    return [claim for key, value in pairs for claim in claims(shape, key, value)]


def _decides(said: list[Claim]) -> bool:
    return any(not claim.commentary for claim in said)


def _is_copy(said: list[Claim], copies: list[list[Claim]]) -> bool:
    """Whether an object adds nothing to one in the material, however it is spaced or ordered."""
    return any(all(claim in copy or claim.value == "" for claim in said) for copy in copies)


def _explain(problem: Mapping[str, Any]) -> str:
    place = ".".join(map(str, problem["loc"]))
    if problem["type"] == "missing":
        return f"it gives no {place}"
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    return f"{place} {problem['msg'].removeprefix('Input ')}, not {problem['input']!r:.40}"
