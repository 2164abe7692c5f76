"""`voxcheck build speaker`: a labelled set from recordings, as SpeakerSleuth makes its own."""
