from tests.project import ROOT

BOT = f"""
import asyncio
import sys

sys.path.insert(0, {str(ROOT)!r})
from tests.live.agents import serve

asyncio.run(serve("twilio", int(sys.argv[1])))
"""


def prepare(project, server):
    project.write("bot.py", BOT)
