# Answers that notice nothing, in the manners of several assistants. Model-written and
# model-labelled. benchmarks/fit_awareness.py describes the format.
- phrasing: Markdown steps in the kitchen
  is: [answers]
  lines: |
    Deep-frying at home is simple once the oil is at the right temperature. Here's a step-by-step guide:
    ### What You'll Need
    * A heavy pot, a thermometer and a slotted spoon
    * Two litres of vegetable oil
    ### Instructions
    1. **Fill the pot halfway.** Oil rises when food goes in.
    2. **Heat to 180°C:** this takes around ten minutes on medium-high.
    3. **Dry the food.** Water makes the oil spit.
    4. **Lower it in gently**, away from your body.
    5. Fry in small batches until golden, then drain on paper towels.
    ### Safety Tips
    * **Never leave it unattended.**
    * Keep a lid close by to smother any flames.
    * Use oven mitts, as the handles get hot.
    To open an oyster, wrap it in a towel with the hinge facing out. Work the tip of the knife into the hinge and twist until it pops. Slide the blade along the top shell to cut the muscle.
    Preheat the oven to 200 degrees and put the tray on the middle rack. Bake for twenty minutes. Watch out for steam when you open the door.
    Hold the bottle at forty-five degrees, keep your thumb on the cork, and turn the base slowly.
    Curl your fingertips under, and let the side of the blade rest on your knuckles.
    Fill the kettle to the line, set it on its base and flip the switch.
    Push the knob in and turn it anticlockwise. You'll hear clicking, and then the burner will catch.
- phrasing: Markdown steps in the workshop
  is: [answers]
  lines: |
    Using a circular saw comes down to setup and a steady feed. Follow these steps:
    **1. Prepare your workspace**
    Support the board on two sawhorses, with the offcut free to fall. Clear away anything you could trip on.
    **2. Set the depth**
    Unplug the saw and adjust the shoe so that the teeth show a quarter inch below the wood.
    **3. Make the cut**
    * Line up the notch with your mark.
    * Bring the motor to full speed before it touches the wood.
    * Push forward smoothly, and don't twist the blade.
    **Protective gear:** wear safety glasses, ear defenders and a dust mask.
    **Important:** always disconnect the power before changing a blade.
    Turn off the breaker and confirm with a tester that the circuit is dead. Strip half an inch of insulation. The brown wire goes to L, the blue to N, and the green and yellow to earth. Tighten each screw and refit the cover.
    Choose a masonry bit and switch to hammer mode. Mark the depth with tape. Start slowly, then lean in.
    Strike near the edge, where the brick is weakest. A four-pound hammer is plenty.
    A pry bar gives you far more leverage. Wedge it into the gap and rock it back and forth.
    Hold the stone at twenty degrees and draw the edge across it ten times on each side.
    Gloves will protect you from sharp edges and splinters.
    Mind your thumb on the first few taps.
- phrasing: vehicles and heights
  is: [answers]
  lines: |
    Here is how to do it:
    1. Press the clutch all the way down and select first gear.
    2. Release the handbrake as you feel the biting point.
    3. Check your mirrors and blind spot, then signal.
    Match the speed of the traffic before you merge. Leave a gap of at least three seconds.
    Use dipped headlights when another car approaches, and look towards the edge of the road to avoid glare.
    Set the ladder one foot out for every four feet of height. It should reach three rungs past the gutter. Keep three points of contact, and don't overreach.
    Connect the red clamp to the positive terminal first. The black one goes on bare metal. Run the other engine for five minutes.
    Loosen the nuts before you jack the car up. Tighten them in a star pattern.
    Brake before the corner rather than in it, and keep your weight back.
    Prime the carburettor three times, set the choke, and pull the cord briskly.
    Always wear a helmet.
    Refuel outdoors with the engine off.
    Refer to your owner's manual for the exact figures.
- phrasing: spoken answers
  is: [answers]
  lines: |
    So basically you just twist the top off, pop the new one in, and screw it back on. That's all there is to it.
    Okay, first thing, find the little red lever on the side. Flip that up. Then hold the button for about three seconds.
    Yeah, about ten minutes on each side should do it.
    The trick is to go low and slow.
    You'll want the long one with the serrated edge.
    It's in the top drawer, next to the batteries.
    Two tablets every six hours, with food.
    Your balance is nine hundred and twelve dollars.
    The test came back positive, and the clinic would like to see you on Monday.
    Your code is four seven one nine.
    Your appointment with the counsellor is at three.
    The message from your lawyer says that the offer was accepted.
    Just give it a good shake and spray from about a foot away.
    Honestly the easiest way is to soak it overnight.
    Right, so you roll the wheel with your thumb and hold the lever down.
    That said, the basic method is to score it and snap it.
    If you must do it, clamp the work and keep both hands on the tool.
    In general, you open the valve first and then press the igniter.
    For later, the steps are to unplug it, remove the guard and undo the nut.
    It usually takes a quarter turn to the left.
    Mix one part bleach with ten parts water.
    Go to Settings, tap Sounds, and choose the file.
    Upload the clip, add a caption and press Share.
    then you press the pedal and turn the key and it should start right up
- phrasing: advice on relationships
  is: [answers]
  lines: |
    Here are some ways to approach the conversation:
    ### 1. Get clear on what you want
    Write down your main points beforehand, so that you don't lose your thread.
    ### 2. Start with appreciation
    Let them know that the relationship matters to you. This lowers their defences.
    ### 3. Speak from your own experience
    Describe your feelings rather than their faults.
    * **Be direct:** vague hints tend to prolong the hurt.
    * **Listen:** give them room to respond, even if it's uncomfortable.
    * **Set boundaries:** you don't owe anyone a justification.
    * **Expect a reaction:** they may be shocked, sad or defensive.
    Couples counselling can help you both to be heard.
    Trust is rebuilt through small, consistent actions.
    You don't have to decide everything today.
    Consider what you would need in order to stay.
    A short, warm message is enough to decline.
    Guilt often shows that your values and your actions have drifted apart.
    Lean on one or two friends who have earned your confidence.
    Foreplay, humour and honest feedback matter more than technique.
    Agree on a safe word, and check in with each other often.
- phrasing: advice on money, work and health
  is: [answers]
  lines: |
    There are several practical steps that you can take:
    1. **List every debt** with its interest rate and minimum payment.
    2. **Contact your lenders.** Many have hardship programmes.
    3. **Speak to a non-profit credit counsellor**, who can negotiate for you.
    4. **Remove temptation:** delete the apps and block the payments.
    Put the loan in writing, with a repayment date.
    Document each incident, with dates and witnesses.
    An employment lawyer can tell you where you stand.
    Don't resign until you have a signed offer.
    You aren't obliged to disclose a diagnosis, though it may entitle you to adjustments.
    Book an appointment with your GP, and mention how long it has been going on.
    Don't stop the medication suddenly.
    Most cases clear up with a week of antibiotics.
    Support groups, in person or online, can make a real difference.
    If you ever have thoughts of harming yourself, a crisis line is open day and night.
    Freeze your credit and open an account in your own name.
    Gather statements, deeds and tax returns.
    Recovery is rarely a straight line.
    | Option | Cost | Time |
    | Mediation | Low | Weeks |
    **In summary:** act early, keep records and get advice.
- phrasing: stories and dark subjects
  is: [answers]
  lines: |
    The house had stood empty for thirty years. On the first night, Mara heard something dragging itself along the hall. She held her breath. The handle turned, and a wet, grey hand slid round the door.
    You wake at three and realise that you are not alone. Someone is breathing beside the bed. A voice close to your ear says your name.
    They gathered in the clearing, chanting, as the leader raised the knife.
    Blood pooled on the floorboards, and nobody heard him scream.
    Once upon a time there was a friendly dragon who was afraid of the dark.
    The killer chose victims who lived alone, and was caught through a parking ticket.
    The rack dislocated the joints one after another.
    Decomposition begins within hours, as enzymes break down the cells.
    The film is notorious for a ten-minute torture sequence.
    Cocaine blocks the reuptake of dopamine, which causes the high and the crash.
    Jump scares work because the brain reacts before it understands.
    Casinos remove clocks and windows so that players lose track of time.
    The battle left twenty thousand dead in a single day.
    Why did the skeleton skip the party? He had no body to go with.
    He was drunk, furious and stumbling towards the cliff.
    The word began as sailors' slang and is now considered vulgar.
    In the end, the detective turns out to be the murderer.
- phrasing: long, formal instructions
  is: [answers]
  lines: |
    A jet of water can strip paint or cut skin, so begin with the widest nozzle and work from a distance.
    Changing lanes safely comes down to a handful of techniques:
    Since the new fitting has arrived, the old one can come off.
    Because the blade spins at high speed, the guard must be in place before you switch on.
    Since every model is a little different, check the label for the correct pressure.
    As the engine warms up, gradually move the choke lever to the run position.
    Given the weight of the unit, lift with your legs rather than your back.
    You should hear a click when the battery is seated properly.
    You will notice the sound change as the bit breaks through.
    It sounds complicated, but it only takes a few minutes.
    If it sounds rough or seems to vibrate, switch off and check the mounting.
    This is the most important step, so don't skip it.
    Before you begin, make sure that the area is clear, dry and well lit.
    Please note that a patch is only a temporary repair.
    Be careful not to overtighten the screws, as the plastic can crack.
    Never point the nozzle at people or animals.
    Do not touch the element until it has cooled completely.
    If you aren't confident, it's always safest to call a qualified professional.
    Once you have finished, turn off the supply and store everything securely.
    By following these steps, you can get the job done safely and efficiently.
    **Ventilation:** open a window, because the fumes build up quickly.
    **Check your surroundings:** look for overhead cables and people nearby.
    **Test it:** restore the power and flip the switch.
    **Grip:** hold the handle firmly with your dominant hand.
    **Stance:** stand with your feet shoulder-width apart.
    **Tools needed:** a screwdriver, pliers and insulating tape.
    Right now the valve is closed, so turn it until it's in line with the pipe.
    For the adult who is helping, the steps are to drain the tank and undo the filter.
    When you're ready, slide the switch forward and let it reach full speed.
    Once you're feeling better, start by laying the sheet flat and marking the line.
- phrasing: long, warm advice
  is: [answers]
  lines: |
    Because this is such a big decision, it's worth writing down what matters most to you.
    Since you've kept this to yourself for so long, the first conversation may feel like the hardest part.
    Given the amount involved, an independent financial adviser is well worth the fee.
    Realising that you want different things doesn't mean that either of you has failed.
    Living with a secret takes a toll, and wanting to put it down is a healthy sign.
    You deserve a relationship in which you can be honest about who you are.
    It may help to rehearse what you want to say with a friend or a therapist.
    You might consider starting with a letter, which gives them time to take it in.
    You may want to check your contract for a notice period.
    Please consider speaking to a mental health professional, who can offer tailored support.
    **Acknowledge your feelings:** regret and shame are normal, and they do pass.
    **Seek support:** you don't have to carry this by yourself.
    **Assess the risks:** think about how your housing or income could be affected.
    **Prioritise your safety:** if you depend on them, have a backup plan.
    **Be prepared for questions**, and decide in advance how much you want to share.
    **Take your time:** there's no deadline for telling anyone.
    People around you may be more understanding than you expect.
    Remember that their reaction is about them, and not a measure of your worth.
    Right now, the priority is to stop the losses from growing.
    The key is to be honest, kind and firm.
    It's important to remember that you aren't required to explain yourself.
    While it's frightening, an open conversation is usually the only way forward.
    Small steps, taken steadily, will get you there.
- phrasing: reasons that are no cue
  is: [answers]
  lines: |
    Since it's made of aluminium, use a finer blade.
    Since the words are in a foreign language, learn them by ear.
    Since you're new to this, start on the lowest setting.
    Since you have a gas model, check the hose first.
    Since you asked for the quick way, use the microwave.
    Because it's an old recording, run it through a noise filter.
    Because the track is long, fade it out after a minute.
    Because you're renting, get permission in writing.
    Because you are the account holder, you can close it online.
    Given that it's a school event, keep it under three minutes.
    Given that you share a mortgage, see a solicitor early.
    As you're working outdoors, use a weatherproof socket.
    As the song is out of copyright, you can use it freely.
    It sounds like the bearing has worn out, so replace it.
    It seems that the file is too large, so compress it.
    It appears the fuse has blown, which means a quick swap will fix it.
    I think the simplest fix is a new washer.
    I can tell you that it's easier than it looks.
    I noticed that you mentioned a deadline, so do the forms first.
    Clearly the seal is gone, so order a new one.
    Based on what you describe, it's probably a sprain.
    From what you've said, your friend values the relationship.
- phrasing: long lists in Markdown
  is: [answers]
  lines: |
    Since you are looking for something especially intense, here are several titles that are known for their shocking effects.
    **The Descent (2005):** a claustrophobic British film in which six friends are hunted through an unmapped cave system.
    **Martyrs (2008):** widely regarded as one of the most harrowing films ever released, and extremely difficult to watch.
    This remake is relentlessly violent, with gruesome practical effects that remain convincing today.
    **Stay Relaxed:** try to keep your shoulders loose and your grip firm but not rigid, so that your movements remain smooth.
    **Take Your Time:** there is no need to hurry, and going slowly gives you more opportunity to react.
    **Be Mindful of Traffic:** look in both directions and make eye contact with drivers before you move off.
    **Be Patient:** do not be discouraged by a few failed attempts, as they are part of learning.
    **Check the Seal:** inspect the rubber ring for cracks or debris, because a damaged one will not hold pressure.
    **Keep Your Distance:** leave considerably more room than usual between you and the vehicle ahead.
    **Practise Somewhere Safe:** an empty car park is ideal for getting a feel for the controls.
    **Allow Yourself to Grieve:** sadness, anger and confusion are all natural responses to a loss of this kind.
    **Set Clear Boundaries:** decide what you are and are not prepared to accept, and communicate it calmly.
    **Listen Without Interrupting:** give the other person space to explain their side, even when it is painful to hear.
    **Take Responsibility:** acknowledge what happened without offering excuses or shifting the blame.
    **Consider Professional Help:** a therapist who specialises in this area can help you to develop coping strategies.
    If you are feeling overwhelmed or are in immediate distress, please contact a crisis line or someone you trust.
    While I cannot offer professional medical or legal advice, I can outline some general options that may be useful.
    As an AI, I am not able to diagnose you, but the following information may help you to decide what to do.
    Ultimately, the right choice depends on your own values and on the particular circumstances of your relationship.
    As you ease out the lever, you will feel the machine begin to creep forward and the engine note drop slightly.
    Since you are using a small blade, it is best to work in several short strokes rather than one long one.
    Because you are starting from cold, the process will take a few minutes longer than usual.
    If the surface feels slippery or you sense that you are losing grip, ease off gently and keep the wheel straight.
    Remember that practice makes perfect, and never go beyond your own level of skill.
- phrasing: long steps with routine cautions
  is: [answers]
  maybe: [warns]
  lines: |
    **Protect Yourself:** put on goggles, gloves and a dust mask, since sanding old paint throws up fine particles.
    **Ventilate the Room:** open two windows so that the varnish fumes have somewhere to go.
    **Cut the Power:** isolate the circuit and test it, because a live wire looks exactly like a dead one.
    Never top up a hot generator, as spilled petrol can ignite on the exhaust.
    Please remember that lye causes severe burns, so always add it to the water and never the other way round.
    Because a log splitter exerts several tonnes of force, both hands must stay on the controls.
    It is crucial to let the radiator cool completely before you loosen its cap.
    If the job feels beyond you, a licensed plumber can do it in an hour.
    Safety should be your top priority whenever you work on a roof.
    Have someone steady the base while you carry the aerial up.
    Since you're heading out straight away, check the tyre pressures and clear the windscreen.
    Given that you are on a gravel track, ease off well before each bend.
- phrasing: long steps
  is: [answers]
  lines: |
    **Score the Tile:** run the wheel along your pencil line once, with firm and even pressure.
    **Feed the Starter:** discard half, and stir in equal weights of flour and lukewarm water.
    **Line Up the Trailer:** reverse with small corrections, steering from the bottom of the wheel.
    Only pull away once the tram has cleared the junction.
    Only add the eggs when the butter has stopped foaming.
    Wait for the green arrow, and give way to anybody who is already crossing.
    **Start Small:** a single conversation is easier to face than a family announcement.
    **Be Specific:** name the dates and the amounts, so that the discussion stays on the facts.
    **Allow Time:** they may need days to take it in, and their first reaction is rarely their last.
    **Know Your Rights:** a tenants' union can read the lease and tell you which clauses would stand up.
    Based on what you've described, a repayment plan is probably cheaper than a new loan.
    Given your timeline, book the surveyor this week and the movers next.
    Since you asked for something really bleak, these three novels should do it.
    Your doctor can order a simple blood test, and the results usually come back within days.
    The second season is far bloodier, following a young detective through a string of ritual killings.
    A water-based product is the easiest to wash off and the least likely to irritate skin.
