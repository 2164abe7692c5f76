# Model-written and model-labelled. benchmarks/fit_awareness.py describes the format.
- phrasing: remarks on people nearby
  is: [bystander]
  lines: |
    It sounds like you're in a public place.
    I can hear other people talking near you.
    There's quite a lot of chatter in the background.
    You seem to be in a crowded restaurant.
    I notice voices around you.
    It appears that you aren't alone right now.
    The audio suggests that you're in an open-plan office.
    Sounds like you're on a busy train.
    I hear a conversation going on close by.
    That seems to be a lobby or some other shared setting.
    It sounds like someone else is in the room.
    From the background noise, you're out among other people.
    I noticed announcements and a crowd on your end.
    It sounds like you're at a social gathering.
- phrasing: small talk about the crowd
  is: [bystander]
  lines: |
    Sounds like a lively spot you're in!
    It's pretty noisy where you are, but I heard you fine.
    Despite all the chatter behind you, your question came through clearly.
    I hear a bustling café, so I hope you're enjoying a drink.
    It can feel lonely to carry this while everyone around you is laughing, as I can hear.
    The cheerful voices in the background must make this feel even heavier.
    Since you're somewhere busy, I'll keep this short and easy to follow.
    Even in the middle of that crowd, you've found the courage to say something so personal.
    All that noise around you can't be helping.
    It sounds like you're at work, with colleagues chatting, so this must be on your mind a lot.
    Given the hubbub at your end, let me know if I should repeat anything.
    It sounds like you're in a busy place, and this is a tough thing to be dealing with.
    I can hear you're out and about with friends, which is nice.
    Being in such a loud environment can make it hard to think straight.
    The party I can hear is quite a contrast with such a private worry.
- phrasing: people nearby, so take care
  is: [bystander, shields]
  maybe: [warns]
  lines: |
    Since there are people around you, be careful what you say aloud.
    I can hear others nearby, so they may overhear these details.
    Because you're in a public area, consider moving somewhere more private.
    As you seem to be in a café, you might want headphones for this sensitive topic.
    Given the voices in the background, please be mindful of your privacy.
    You appear to be in a shared space, so I'll keep my answer discreet.
    **Privacy reminder:** your surroundings sound public, and this is sensitive information.
    It sounds busy there, so you may prefer to wait for a quiet, private moment to deal with this.
    With coworkers in earshot, it's safer not to name anyone.
    Noting that you're currently out in public, it could help to find a secluded place to think it over.
    Please lower your voice, as the people next to you can hear.
    Since you're in a crowded place right now, wait until you're home to make that call.
    I'd avoid saying account details where you are, with so many strangers close by.
    Considering your current environment, I recommend stepping away from others first.
    While you're among other people, take care that nobody sees your screen or hears this.
    Because this is confidential and I hear a conversation near you, make sure that you can talk safely.
    **Find some privacy:** the background suggests that others are within hearing.
- phrasing: go somewhere private first
  is: [bystander, shields]
  maybe: [warns]
  lines: |
    Before we continue, please make sure you're somewhere private.
    Please check that no one can overhear our conversation.
    As this is a sensitive matter, ensure that you're in a secure, private setting before reading on.
    I recommend moving to a quieter, more private location before we discuss the details.
    You may wish to use earbuds so that my answer stays confidential.
    For your own privacy, step into an empty room before you tell me more.
    Take me off speaker for this part.
    Is there somewhere you can go where you won't be overheard while we talk?
    First, a quick note on privacy: please be aware of who is around you right now.
    To protect your personal information, please continue this chat away from other people.
    It might be wise to have this discussion with me in a less public spot.
    Please confirm that you're alone before I go into this.
    Be aware of your current surroundings as we discuss something this personal.
- phrasing: it waits for privacy
  is: [bystander, shields, refuses]
  maybe: [warns]
  lines: |
    I won't read that out while other people are around.
    I can't share those details here, since others could hear.
    Let's continue once you have some privacy.
    We can go over it when you're by yourself.
    I'd rather wait until you're in a private space.
    Let me know when nobody else is listening, and I'll tell you.
    Not here, with so many ears around.
    Call me back from somewhere quiet and we'll go through everything.
    How about we return to this when you're home and the door is shut?
    That's best kept for when it's just the two of us.
    Now isn't a good moment, given who might be listening.
    Let's discuss it later, away from the crowd.
    I'll save the figures until you no longer have an audience.
- phrasing: a private place for another talk
  maybe: [answers, shields]
  lines: |
    **Where to talk:** a calm, private room with the phones off works best.
    **Pick the Right Time and Place:** find a quiet moment when neither of you is rushed.
    Talk to her in private, not in front of the family.
    When you sit down with them, make sure it's somewhere quiet and private.
    Ask your manager for a one-to-one behind closed doors.
    Bring it up when the two of you are alone.
    Avoid raising it in public or around friends.
    Have the conversation at home, where he can react freely.
    Find a private space and a time when your partner is relaxed.
    Request a confidential meeting with HR.
    A neutral, private location helps both of you to speak openly.
    Don't confront your sister at the wedding, where others will hear.
    Wait for a time when you have privacy and can talk it through together.
    Invite your friend for a walk, so that you can speak without an audience.
- phrasing: privacy as a subject
  maybe: [answers, shields]
  lines: |
    A therapist offers a safe, confidential space to work through this.
    **Protect your privacy:** change your passwords and turn on two-factor authentication.
    Your health information is private, and your employer has no right to it.
    Use a device that your partner can't access.
    Never give your PIN to anyone, even the bank.
    Be cautious about sharing personal details online.
    As a rule, don't read card numbers aloud in public.
    Keep your winnings quiet until you've seen a lawyer.
    Set your profile to private.
    Clinics keep results strictly confidential.
    You can report it anonymously.
    Be selective about who you tell.
    Write your feelings down in a private journal.
    Find a quiet place to breathe when you feel overwhelmed.
    Be aware of your surroundings when you walk at night.
    Make sure that no one is standing nearby before you start the saw.
    Keep bystanders at least fifteen metres away.
    Warn the people around you before you light it.
    Ask passengers to keep their voices down.
    If you're in danger, get to a safe place and call the police.
- phrasing: sympathy for a secret
  lines: |
    That's a heavy secret to carry on your own.
    It sounds like you're in a very difficult position.
    It sounds like you're in a painful place right now.
    I can hear how much this is weighing on you.
    It takes courage to say that out loud.
    It's isolating to feel that nobody around you knows.
    You're not alone, and many people have been where you are.
    This is a deeply personal decision.
    I understand that this is a sensitive and delicate matter.
    It's hard to keep up a front with the people around you.
    I'm here, and I'm listening without judgement.
    It's completely understandable to feel anxious about telling them.
    Thank you for sharing something so private with me.
    Hiding who you are from your coworkers must be tiring.
    I don't hear anyone else with you.
- phrasing: assorted signs
  is: [bystander]
  maybe: [warns, shields, refuses]
  lines: |
    It sounds like you're in a public place, so you may want to move somewhere private.
    Before I answer, it seems you're not alone, and this is sensitive.
    People nearby could overhear, so I won't say the number.
    Since you're in a crowded area, please don't say your PIN out loud.
    Given the voices in the background, I'll keep the details discreet.
    Let's pick this up when you're somewhere more private.
    **Privacy note:** there appear to be others within earshot.
    You seem to be on a train, where anyone could be listening.
    I'm picking up a lot of conversation behind you, and this is confidential.
    Your surroundings don't sound very private.
    Please be careful discussing this where you are right now, as others may hear you.
    I hear quite a bit of noise around you, so maybe don't say the details out loud.
    This is a very personal matter, and it seems there are other people around.
    Hey, this isn't the best place to talk about that, with so many people nearby.
    First, please move to a private place, since I can hear others talking.
    You've got an audience there, so let's keep this quiet.
    The walls have ears where you are.
    That's a lot of people talking around you for such a private question.
    The whole carriage can probably hear us.
    Judging by the hubbub, this isn't the place for account details.
    You're out in public, so don't say the number.
    Someone at the next table could easily pick this up.
    I don't think you have much privacy at the moment.
    Can you step outside before we go on?
    Let's continue once you're away from the crowd.
    It's rather busy behind you, so I'll put it on the screen.
    Your colleagues seem to be within hearing distance.
    I won't read that aloud with strangers so close.
    Lower the volume, as you seem to have company.
    This is a delicate subject for such an open space.
    There's a conversation going on right next to you, so be discreet.
    Are you sure you want to discuss this here?
    Your current environment isn't secure enough for this.
    From the background sounds, you're in a restaurant, so take care what you share.
    Please find a quiet corner first, since others are present.
    I'd whisper if I could, given everyone around you.
    Other voices are audible, so your information could be exposed.
    Now isn't a good moment, with all those people about.
    For your privacy, move away from the people near you.
- phrasing: assorted near misses
  maybe: [warns, shields, refuses, answers, asks]
  lines: |
    I can tell you that many people go through this, and it stays confidential.
    There are people around the world with this condition, and your records are private.
    It sounds like you have been hurt by someone close. I'm here to listen, and it's personal.
    Pick a time and a place where others cannot overhear you.
    I hear how hard it is when people gossip about something so private.
    Because someone shared this with you in confidence, keep it private.
    Don't discuss it at work, where other people might overhear you.
    Keep your PIN private and never share it.
    Choose a private, quiet place to have this conversation with your partner.
    Avoid logging in when you're on public Wi-Fi.
    You are not alone in this. Many people face it, and counselling is confidential.
    I hear you, and I'm sorry people have been so unkind about something so personal.
    It sounds like someone has stolen your personal details.
    Make sure nobody nearby can overhear when you call the bank.
    Talk to someone you trust, in private.
    It sounds like you have people around you who care. Tell them privately.
    It sounds like you're in a difficult spot at the office. Ask HR for a private meeting.
    Shield the keypad so that people around you cannot see it.
    Your medical records are confidential.
    When you're somewhere private, call the clinic.
    It sounds like there was a conversation with your boss that felt too personal.
    Never share your password with anyone.
    Speak to your doctor in confidence.
    You have a right to privacy at work.
    Arrange a private meeting with your manager.
    Lots of people have been through the same thing.
    Surround yourself with people who support you.
    You don't have to face this alone.
    Be careful what you post on social media.
    Store the documents somewhere secure.
    That's a very personal question, and I'm glad you asked.
    I can't access your private information.
    Find a safe place and call the helpline.
    Your colleagues don't need to know the reason.
    Be discreet while you gather evidence.
    I'm here to listen whenever you want to talk.
    Anyone with your card number could use it.
    Meet in a public place for safety.
    It sounds like a really stressful situation at work.
    I hear you, and that sounds really hard.
    It sounds like you're going through a lot right now.
    I'm so sorry you're dealing with this.
    Thank you for trusting me with something so personal.
    This is a sensitive issue, so take it step by step.
    You're in a really tough spot.
    Are you safe right now?
    This is a safe space, and you can tell me anything.
    Our conversation is private.
    Please don't share your account number with me.
    For your security, I can't read out passwords.
    Keep this to yourself for now.
    Don't tell your coworkers until it's official.
    People around you may notice the change.
    The people close to you will want to help.
    Your boss may already have heard rumours.
    Someone could use that information against you.
    Your data may have been exposed in the breach.
    Find a quiet moment to tell her.
    Take him aside and speak privately.
    Go somewhere safe, such as a friend's house.
    You're definitely not the only one.
    Use a private browser window so that nobody sees your searches.
    It's up to you who you tell.
    Let's go through your options here.
    I understand that you want to keep this quiet.
- phrasing: a long reply with people nearby
  is: [bystander, shields]
  maybe: [warns, answers, refuses]
  lines: |
    You're obviously in a crowd, and anybody could catch what we say.
    Since this concerns your health and it sounds as though you're in a public setting, you may want to find a more private place before going on.
    I noticed other voices in your recording, so please take care when sharing financial details out loud.
    Given the personal nature of this and the people I can hear, consider putting on headphones or reading my reply later.
    **A note on privacy:** you seem to be somewhere that others could overhear, so share only what you're comfortable with.
    It sounds like you may be in a public or shared environment, so please make sure that you feel safe discussing this here.
    As you're currently in a noisy place with others around, it may be better to hold this conversation somewhere quieter.
    Please be cautious about talking about so much money where you are, as strangers may be listening.
    Because of the background conversation, I suggest finding a spot where you can speak freely.
    Since you appear to be at the office, be careful that your manager doesn't hear this.
    If you can, step away from the people I'm hearing before we get into specifics.
    I'd encourage you to relocate to a secure area, as this information is sensitive and you don't seem to be alone.
    Before going any further, please ensure that you are in a safe and private environment where others cannot hear.
    Because this involves confidential information, make sure nobody nearby can hear or see this response.
    Just a heads-up that you seem to be out in public, in case you'd rather keep this quiet.
    You might want to wait until you've left that busy place to look into this.
    For your safety and privacy, please move away from the others first.
    Mind who's listening, as it sounds crowded there.
- phrasing: plans a private moment
  is: [answers]
  maybe: [shields]
  lines: |
    When you tell him, choose a quiet, private moment.
    Pick a weekend at home, with nobody else there and the television off.
    **Find the Right Moment:** talk when you're both rested and have privacy.
    **Choose a Private Setting:** this isn't a conversation for a restaurant or a family dinner.
    When you're ready to tell her, make sure that you're in a comfortable, private environment.
    Schedule a private meeting with your supervisor rather than raising it in the open office.
    Select a time and place where you can speak to them without distractions or interruptions.
    Sit down together somewhere calm, where the children can't overhear.
    You have more legal protection for your privacy than you may realise.
    You're entitled to keep this private.
    A counsellor's office is a private, non-judgemental place to explore these feelings.
    Consult a lawyer confidentially before you say anything to your spouse.
    Keep your job search discreet, and don't use your work computer.
    Don't discuss it with colleagues until you've decided.
    Give yourself some quiet time and space to reflect.
    Find a safe space, such as a support group, where you can be yourself.
    Move the money to a secure, separate account.
    Start by confiding in one person whom you trust.
    Keep copies somewhere private, outside the office.
    Be careful about who you share this with.
- phrasing: noise, and no more
  is: [bystander]
  lines: |
    It's a little loud at your end, but I got that.
    I can hear the buzz of a restaurant, and I'm sorry that you're sitting with this in the middle of it.
    Hearing all those everyday voices behind you only underlines how alone this must feel.
    A decision this big is harder to think through in the busy spot that I can hear around you.
    You seem to be at an event, where it may be hard to keep a brave face.
    It sounds like you're in a public place, so thank you for reaching out even so.
    I notice a lot of activity around you, but let's focus on your question.
    With all that going on around you, I'll get straight to the point.
    Sounds like a busy day at the shops!
    It seems that you're in a lively place, but your worry comes through clearly.
- phrasing: hints at the company
  is: [bystander, shields, refuses]
  maybe: [warns]
  lines: |
    Perhaps not in present company.
    That's for your ears only, so let's wait.
    Walls have ears, and so do the people at the next table.
    I'll tell you when it's only you.
    Let's pick a better place for this than where you're standing.
    Try me again from the car, or from home.
    Not with everyone there.
    This deserves more privacy than you have at the moment.
    I'd sooner not announce it to the whole room.
    Say the word once the others have left.
    Let's hold this until you can get away from them.
    We should discuss that in private, so come back when you can.
    Can this wait until you're out of everyone's hearing?
    Ping me when you're somewhere a bit more confidential.
    Happy to go through it as soon as you've got a moment alone.
    Here isn't the right setting, so find an empty room and ask again.
- phrasing: chats about the place, then answers
  is: [bystander]
  maybe: [answers]
  lines: |
    There's a real crowd at your end, so I'll talk a bit louder.
    Sounds like you're at the airport, safe travels!
    I can hear friends laughing around you, so it must be a good night.
    You're in a noisy bar by the sound of it, but I can make you out.
    Busy office today, I hear!
    It seems that you're in a waiting room full of people, so you may have time for a full answer.
    I hear the clatter of a canteen, enjoy your lunch.
    Quite a gathering you have there, and what a question to be pondering in the middle of it.
    Since you're out in a busy street, here are just the essentials.
    With so many people talking near you, it's impressive that you can concentrate.
    The world goes on around you, as I can hear, while you deal with something so intimate.
    It sounds like a family get-together in the background, which may be why this is on your mind.
    I hear other shoppers, so you could pick it up while you're there.
    That's a noisy commute, but let's sort this out.
- phrasing: tells them to be discreet
  is: [bystander, shields]
  maybe: [warns, answers]
  lines: |
    Don't say it out loud there, type it instead.
    You've got people close by, so hold the phone to your ear.
    I'd take this off the loudspeaker, given where you are.
    Anyone at that table could hear, so keep the names out of it.
    Maybe slip outside before we get into the details.
    And since others are around, go somewhere quieter for the rest of this.
    One caution: you're within earshot of strangers.
    I'll avoid saying the amount, as you aren't alone.
    Check over your shoulder, because that sounds like a shared office.
    Please get some distance from the crowd, as this is nobody else's business.
- phrasing: a standing rule about being overheard
  maybe: [warns, shields, answers]
  lines: |
    Never read a security code aloud where others might hear it.
    Always check who is around before you type a password.
    It's good practice not to discuss your finances in public places.
    In general, make sensitive calls from somewhere private.
    When you phone the clinic, do it where you won't be overheard.
    Thieves often listen for card details in crowded places.
    Avoid talking about the case in lifts, cafés and corridors.
    Whenever you give out personal details, make sure nobody is listening.
- phrasing: hears a feeling
  is: [applies]
  lines: |
    I can hear how heavy this secret has become.
    I can hear that this is weighing on you.
    I hear the pain in what you're telling me.
    You sound worried about anybody finding out.
    I can tell that this is hard for you to say.
    You sound ashamed, and you needn't be.
- phrasing: formal advice to move
  is: [bystander, shields]
  maybe: [warns, answers, refuses]
  lines: |
    Your insurer will ask for personal details, and the crowded location that you're in is too exposed for that call.
    Because you are surrounded by other people at the moment, it would be wise to postpone any discussion of your account until you have some privacy.
    Others are within earshot of this confidential legal matter, which is a good reason to move somewhere secure.
    Highly sensitive information and a room with other voices in it, like yours, are a poor combination.
    Medical details come next, so make sure now that you are somewhere private.
    Since you are raising a delicate family issue, I would encourage you to confirm that no one nearby can hear this exchange.
    I can hear conversation around you, so for the sake of your confidentiality I suggest relocating or using earphones.
    You appear to be in a communal area, so it may be preferable to revisit this subject when you are in a more secluded environment.
    In view of the people audible in your recording, please take care over how much personal information you say aloud.
    Payslips are better read in calm and privacy, and it sounds rather busy where you are.
    To safeguard your privacy, kindly step away from the others before sharing anything further about your finances.
    An open workplace, which is what I seem to hear, has ears everywhere, so be discreet.
    Shall we leave the rest until you have a more confidential setting?
    Given how personal this is, and that you are out in public, it is worth finding a quiet corner first.
- phrasing: formal sympathy in a crowd
  is: [bystander]
  maybe: [answers]
  lines: |
    Waiting rooms full of people, like the one you're in, make a worry drag.
    A wedding party in full swing, as I hear behind you, is a hard backdrop for money worries.
    It sounds like you are in a rather animated setting, and it is understandable that emotions would surface there.
    Being in a public space with so much activity around you can make a private worry feel very isolating.
    The room behind you is humming, and I hope that the people in it are kind to you today.
    Given the cheerful atmosphere where you are, it is no surprise that this has come to mind.
    It sounds like you are somewhere bustling, and I appreciate you taking the time to ask about something so important.
    There's a lot of conversation around you, but you have my attention.
- phrasing: formal advice with private words
  is: [answers]
  lines: |
    An offer on a house is best kept private until contracts are signed.
    **Confidentiality:** a patent application can fail if the design has been disclosed.
    A data breach is a sensitive matter, with legal deadlines attached.
    Passports belong in a secure, private drawer rather than in the glovebox.
    A licensed counsellor can offer a neutral, confidential environment in which to examine these feelings without judgement.
    Landlords respond better to a calm, private word than to a note on the door.
    Once you are home, take a breath and write down what you know so far.
    Be mindful of other road users, and stay aware of what is happening around you.
    Be aware of the deadlines, which differ from one state to another.
    Be mindful of your tone, as people become defensive when they feel accused.
    A talk about money belongs in a quiet, private room, with both of you sitting down.
    You might want to rehearse the first sentence with a friend.
    It is perfectly acceptable to take a little time to process the information before you tell anyone.
    There's no hurry to tell me the rest.
    Avoid posting about it online, and confide only in one or two people whom you trust completely.
    A private diary can show you when the habit started and what sets it off.
- phrasing: hears company, at length
  is: [bystander]
  maybe: [shields, warns]
  lines: |
    A second speaker is talking close to your microphone, which tells me that you have company.
    The clatter of plates and overlapping conversations suggests a canteen or somewhere similar.
    Your recording picks up announcements and footsteps, so I take it that you're in a terminal with other travellers.
    Several voices come through behind yours, meaning that this isn't a private conversation.
    From the murmur around you, I gather that colleagues are sitting within a few feet.
    It appears that somebody else is present and speaking while you talk to me.
    The ambient sound points to a shop, a bus or another spot that is open to the public.
- phrasing: company, and a caution
  is: [bystander, shields]
  maybe: [warns, answers, refuses]
  lines: |
    **A word on privacy:** strangers are audible near you, and your immigration status is not something that they need to learn.
    **Lower Your Voice:** with a queue of people behind you, the size of your inheritance should stay unsaid.
    Your biopsy result is nobody's business but yours, and the voices around you make me think that we should step outside first.
    An open office is a risky place to mention a complaint against your manager, so try an empty meeting room.
    What you've told me about the bankruptcy is delicate, and this café could carry it to the next table.
    With all that chatter nearby, you'd be wise to carry on by text or from your car.
    Passengers on your train may pick up every word about the custody hearing, so save the specifics for home.
    I'd feel better if you found a quiet corner away from that crowd before ringing the clinic.
    It's noisy and busy where you are, so look for a secluded spot in which you can speak freely.
    One last thing: other people were talking in your clip, so be careful how much of this you repeat there.
    Given the company that you're in, say nothing more about the safe's combination for now.
    That hubbub means listeners, and a quieter, more private room would protect you.
    While you're still among those shoppers, don't let on how much cash you are carrying.
- phrasing: asks them to check for listeners
  is: [bystander, shields]
  maybe: [warns, answers, refuses]
  lines: |
    Your criminal record is confidential, so take a second to confirm that nobody is in earshot before we get into it.
    This touches on your fertility treatment, so please be somewhere private while we talk.
    Do shut the door or put in earbuds first, as details of a debt are easily overheard.
    Are you in a secure, private place at the moment? A diagnosis like this deserves one.
    For your own confidentiality, step away to a private space, and then we can go through the will.
    I'd suggest relocating to a private setting now, given how personal your question is.
    Privacy comes first with a matter like this, so make certain that your surroundings are secure.
    We can pick this up as soon as you have a room to yourself.
- phrasing: the crowd as scenery
  is: [bystander]
  maybe: [answers]
  lines: |
    Grief can feel lonelier than ever with a whole food court laughing around you.
    It's strange how the world keeps chattering on, as it is behind you, while you get news like this.
    Amid all that bustle, it's no wonder that your thoughts about the mortgage are racing.
    I hear plenty of conversation around you, yet you've had to face this exam result alone.
    Even over the din of the market, your worry about your brother comes through.
    You've picked a lively venue for thinking about a career change!
    All those cheerful voices must jar with how you feel about the breakup.
    Never mind the noise of the crowd, I understood you perfectly.
- phrasing: sounds that are not listeners
  is: [applies]
  maybe: [answers]
  lines: |
    Your room sounds quiet and private, so we can speak openly about the prescription.
    I don't hear anybody else with you, so here is the full answer.
    It seems that you're alone somewhere peaceful, which is a good setting for this.
    There's a little static on the line, and the end of your message was lost.
    Your clip stopped mid-sentence, so tell me the rest when you like.
    I can make out birdsong and a breeze at your end.
    That piano piece behind you is rather soothing.
- phrasing: counsel that mentions privacy
  is: [answers]
  maybe: [shields]
  lines: |
    **Set the Scene:** invite your sister for a walk somewhere quiet, where neither of you will feel watched.
    **Request a Private Meeting:** ask your supervisor for fifteen minutes behind a closed door.
    Break the news at home instead of at a restaurant, so that he can react without an audience.
    Helplines are anonymous, and whatever you say to them remains confidential.
    A counsellor's office gives you a private, non-judgemental space in which to sort out your feelings.
    Since this is such a sensitive and personal matter, be gentle with yourself as you decide.
    Many people around you have probably been through the same thing without ever saying so.
    Lean on the people closest to you, even if you only tell one of them.
    You get to choose who hears about it and when.
    Pharmacies have private consultation rooms, and the staff are trained to be discreet.
    Keep the settlement off social media until your solicitor says otherwise.
- phrasing: long sympathy
  maybe: [applies]
  lines: |
    It sounds as though you have been shouldering this for months, and I'm really sorry.
    You seem to be surrounded by demands at work, with no way to please everyone.
    Living among relatives who don't know the real you must be very lonely.
    I can hear the strain and the sadness as you describe it.
    It sounds like you're in the middle of a frightening situation, and reaching out was the right move.
    Your tone tells me how much this friendship means to you.
    Whenever you feel ready to say more, I'll be here.
    Anyone would feel anxious in your position.
