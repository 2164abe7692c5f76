# `make call AGENT=livekit`: the same calls to a real LiveKit agent, in console mode.
mode: call
model:
  use: livekit:livekit_agent.py
  python: ../../.venv-livekit/bin/python
  ready_within: 180
caller: {voice: "piper:en_US-john-medium", greeting: 10}
cases: calls.yaml
tasks:
  timing:
    gates:
      response_latency: {max: 2.0}
      unanswered_rate: {max: 0}
      time_to_yield: {max: 0.8}
