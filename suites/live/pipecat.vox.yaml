# `make call`: starts a real Pipecat bot, calls it as Twilio would, interrupts it, and gates it.
# With BARGE_IN=off in the environment the bot talks over the caller, and this suite fails.
mode: call
model:
  use: twilio:ws://127.0.0.1:{port}/ws
  start: ../../.venv-pipecat/bin/python pipecat_bot.py {port}
  ready_within: 180
caller: {voice: "piper:en_US-john-medium", channel: telephone, greeting: 10}
cases: calls.yaml
tasks:
  timing:
    gates:
      response_latency: {max: 2.0}
      unanswered_rate: {max: 0}
      time_to_yield: {max: 0.8}
