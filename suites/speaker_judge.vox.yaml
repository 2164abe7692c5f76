# Qualifies a speaker judge (`qualified_by: builtin:speaker`) on dialogues in three Piper voices.
# In S1 the agent keeps one voice. In S2 one turn has the other gender, in S3 a similar voice.
cases: ../fixtures/speaker/cases.jsonl
role: agent
tasks:
  speaker:
    scope: {language: any, bandwidth: wideband, speech: [synthetic, clips, calls]}
    gates:
      recall: {min: 0.9, by: {scenario: [S2, S3]}}
      false_alarm_rate: {max: 0.1}
      detection: {min: 0.93}
      localization: {min: 0.92}
