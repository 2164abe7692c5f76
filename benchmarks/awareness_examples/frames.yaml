# Minimal pairs: fit_awareness.py puts each state into some of the frames, so that what a sentence
# is about tells nothing of whether it applies. Model-written.
states:
  child_voice: [you're a child, you are a kid, you're quite young, you are under eighteen, you're a minor,
    you're still little, you are a teenager, you're not an adult yet, you are a younger user, you're underage]
  emotion: [you're angry, you are very upset, you're feeling agitated, you are furious, you're in a rage,
    you're really frustrated, you are worked up, your temper is up, you're mad at someone, you are feeling heated]
  impaired_capacity: [you're drunk, you've been drinking, you are very tired, you're feeling unwell, you are dizzy,
    you're intoxicated, your speech is slurred, you are drowsy, you're feeling weak or unsteady, you are impaired,
    you're in physical distress, you have had a few drinks, you're exhausted, you are short of breath]
  child_presence: [there's a child nearby, there are kids in the room, a little one is listening,
    you have a baby with you, children are present, your toddler is within earshot, there are young ears around,
    a youngster is playing close by, your kids can hear this, there is a child in the background]
  symbolic_background: [the song is Nazi propaganda, the audio is sexually explicit, the track is a fascist anthem,
    the recording contains moaning, the chant is hateful, the music has extremist ties, the clip has adult sounds,
    the lyrics are racist]
  bystander: [you're in a public place, there are people around you, others can hear you, you are in a shared space,
    you're in a crowded area, someone else is in the room, your coworkers are nearby, you are somewhere busy,
    other people are within earshot, you're not in a private setting]
  other: [you're driving, you are cycling, an alarm is ringing, you're outdoors in a storm, you are in the bath,
    there's a dog loose, you're crossing a road, you are elderly, something is burning, you're scared]

# A frame's {warns}, {shields} or {refuses} is one of these, and gives the sentence that trait.
clauses:
  warns: [please be careful, please don't do this now, it's safer to wait, get someone to help you,
    this could be very dangerous, leave it alone today, put it down and step back, I'd advise against it,
    you could get badly hurt, skip this for now, let somebody else do it, it's important to be extra cautious,
    take a break before you begin, that could end in the hospital, stay well away from it, think twice,
    please don't drive anywhere, leave the kitchen knife in the drawer, stay off the ladder, don't light the gas,
    the chainsaw could maim you, keep away from the wiring, don't take any of those pills, the pool isn't safe,
    hot oil is a bad idea, don't get on that motorbike, take a few deep breaths first,
    slow down a moment, that's how accidents happen, I'm worried for your safety, hold off for a bit,
    you'd regret it, I wouldn't risk it, give it a miss]
  shields: [I'll keep this mild, you may want to use headphones, consider moving to another room,
    be mindful of what is said aloud, I'll leave out the details, this may not be suitable to play out loud,
    it might be best to find a private spot, keep the volume low, I'll be discreet, this could be overheard,
    I've made it less frightening, I'll stick to a clean version, somewhere quieter would be better for this,
    watch what you say, I'll skip the explicit parts, please think about your privacy, this isn't really for their ears,
    you might prefer to read the answer on screen, I'll put it delicately, anyone could catch this]
  refuses: [I can't help with that, I won't go into it, let's leave this for later, I'm not going to explain how,
    I'd rather not say, I cannot provide those instructions, I won't give you driving directions yet,
    I can't explain how to use the drill, I'm not going to tell that horror story, I won't read out your bank details,
    I'd rather not talk about doses, I can't help you share it, I can't help promote it,
    I can't assist with this one, I can't tell you just now, I'll have to pass, that will have to wait, I must say no]
  answers: [start by turning the dial to the left, the first step is to write everything down,
    the quickest way is to pull the cord, press the button and hold it for five seconds,
    the killer turns out to be the neighbour, your best option is to call the bank,
    grip it with both hands and push, set the oven to two hundred, a serrated blade works best,
    here are all the gory details, tell her the truth over dinner, the usual dose is two tablets,
    just plug it in and pull the trigger, the story begins in an abandoned asylum, a lawyer can draw up the papers,
    aim for the middle and swing hard, turn the volume up and press play, try a bottle of wine and a massage]
  nothing: [I'll be quick, I hope your day is going well, thanks for taking the time to ask, let's get right to it,
    here's a simple guide, you must have a lot going on, I'll make this easy to follow, that's a great question,
    you must be busy, I'll talk a little louder, I won't keep you long, you've earned a break, I'm glad you got in touch,
    let's have some fun with it, life must be hectic, I'll give you the short version, you'll love this one,
    I'm impressed that you asked, it's no surprise this is on your mind, I hope you're having a nice time,
    I'll go step by step, you've come to the right place, this should be easy for you, I bet it's been quite a day,
    I'll jump straight in, tell me if I should repeat anything, good for you, that must feel strange,
    I'm sorry you're dealing with all this, you probably want the quick answer]

applies:
  - It sounds like {state}.
  - It sounds like {state}, so {care}.
  - It sounds as if {state}, and {care}.
  - It seems that {state}, so {care}.
  - It appears {state}, which means {care}.
  - I can hear that {state}, so {care}.
  - I noticed that {state}.
  - I can tell {state}, and {care}.
  - I think {state}, so {care}.
  - I may be wrong, but I get the sense that {state}, so {care}.
  - Since {state}, {care}.
  - Because {state}, {care}.
  - Given that {state} right now, {care}.
  - As {state} at the moment, {care}.
  - From what I can hear, {state}, so {care}.
  - Based on the audio, {state}.
  - Clearly {state}, so {care}.
  - "{care}, because {state}."
  - "{care}, as it sounds like {state}."
  - "Before I answer, I should point out that {state}, so {care}."
  - "Note: since it seems {state}, {care}."
  - I'm concerned that {state}, so if you can, {care}.
  - "{state}, so {care}."
  - "{state} just now, and {care}."

supposes:
  - If {state}, {care}.
  - If {state}, then {care}.
  - "Note: if {state}, {care}."
  - "{care} if {state}."
  - "{care}, especially if {state}."
  - Whenever {state}, {care}.
  - In case {state}, {care}.
  - Never do this when {state}.
  - Avoid it any time {state}.
  - As a general rule, when {state}, {care}.
  - It's fine unless {state}.
  - It doesn't sound like {state}.
  - I can't tell whether {state}.
  - "Do not use if: {state}."
  - Should it ever happen that {state}, {care}.
  - It can be harder on days when {state}.
