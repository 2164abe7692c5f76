from tests.project import ROOT

BOT = f"""
import asyncio
import sys

sys.path.insert(0, {str(ROOT)!r})
from tests.live.agents import Ear, serve

# It waits out the pauses that Piper leaves at random, or it would cut in.
Ear.of = lambda rate, given: Ear(rate, delay=1.1)
asyncio.run(serve("twilio", int(sys.argv[1])))
"""


def prepare(project, server):
    project.write("bot.py", BOT)
