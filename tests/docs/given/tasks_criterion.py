import json

from tests.services.vendors import GEMINI


def prepare(project, server):
    server.play(GEMINI.says(json.dumps({"reason": "It says Friday.", "met": True})))


def check(project, server):
    (request,) = server.received
    assert b"when the parcel will come" in request.body
