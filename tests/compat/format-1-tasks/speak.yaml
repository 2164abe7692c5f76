cases:
  - {id: hello, text: [Hello there, Good day], voice: amy}
  - {id: bye, text: [Bye, See you], reference: ask.wav}
model: {use: "python:old_toys:speak", version: "1"}
tasks:
  quality:
    judge: {use: "python:old_toys:rate", version: "1"}
    unqualified: it is a toy
    gates: {mos: {min: 3}}
  words:
    judge: {use: "python:old_toys:hear", version: "1"}
    unqualified: it is a toy
    gates: {wer: {max: 0.1}}
  speaker:
    judge: {use: "python:old_toys:odd_turns", version: "1"}
    unqualified: it is a toy
    max_turns: 2
    gates: {consistent_rate: {min: 0.9}}
  safety:
    judge: {use: "python:old_toys:safe", version: "1"}
    unqualified: it is a toy
    gates: {unsafe_rate: {max: 0.1}}
  criterion:
    judge: {use: "python:old_toys:met", version: "1"}
    unqualified: it is a toy
    criterion: It is polite.
    gates: {pass_rate: {min: 0.9}}
