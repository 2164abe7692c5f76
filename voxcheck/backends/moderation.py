"""`moderation:MODEL`: OpenAI's moderation endpoint, or with `base_url` a compatible one."""

from voxcheck.backends.chat.wire import dig
from voxcheck.backends.openai import OpenAI
from voxcheck.core.errors import Outage
from voxcheck.core.requests import Classify, Reply, Request


class Moderation(OpenAI):
    """The service flags each category at a threshold of its own, which it does not publish.

    So a category's score is the mean of its flag and its score: above 0.5 if it was flagged.
    """

    serves = (Classify,)  # type: ignore[assignment]

    name: str = "omni-moderation-latest"
    """What follows the colon: the moderation model."""

    def load(self) -> None:
        super().load()
        self._client.moderations.with_streaming_response  # noqa: B018

    def answer(self, request: Request) -> Reply:
        assert isinstance(request, Classify)
        with self._open(self._client.moderations, input=request.text) as response:
            body = self._json(response)
        flags, scores = (dig(body, "results", 0, key) for key in ("categories", "category_scores"))
        if not (isinstance(flags, dict) and isinstance(scores, dict) and any(scores)):
            raise Outage("the response holds no moderation result")
        # Older models give null for the categories that they do not know.
        shares = {
            name: (score + bool(flags.get(name))) / 2
            for name, score in scores.items()
            if score is not None
        }
        return Reply({"scores": [shares], "exclusive": False}, body.get("model"))
