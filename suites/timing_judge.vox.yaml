# builtin:timing. Does a judge hear when each side speaks, find each kind of lapse, and leave a
# well timed agent alone? The calls are synthesised, and come through bleed, echo, noise and a
# telephone line.
cases: ../fixtures/calls/timing.jsonl
tasks:
  timing:
    scope: {language: any, bandwidth: [wideband, narrowband], speech: [synthetic, calls]}
    # No label says how fast anybody speaks. For that, changes of pace are planted in these calls.
    qualified_by: planted
    gates:
      timing_error: {max: 0.05, by: {line: [studio, bleed, echo, noise, telephone]}}
      error_tail: {metric: timing_error, percentile: 90, max: 0.15}
      recall:
        min: 1
        by: {fault: [slow_response, unanswered, talk_over, slow_yield, backchannel_stop]}
      false_alarm_rate: {max: 0.1}
