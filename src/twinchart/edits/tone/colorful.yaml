# Vivid and emphatic. No wording here is a hedge, a grade or a clinical descriptor. restyle.py explains each key.
marks: >-
  really | so | terribl[ey] | awful(?:ly)? | horribl[ey] | dreadful(?:ly)? | extremely | absolutely | incredibly
  | unbelievably | ridiculously | seriously | honestly | truly | genuinely | wretched | miserable | downright
  | simply | desperately | on earth | in the world | at all | whole | battling | struggling | plagued | ever | remotely
plainest: really | so | terribl[ey] | awful(?:ly)? | extremely | absolutely | incredibly
never_after: <negation> | <condition> | hardly | barely | less
per_sentence: 2
exclaims: true
openings:
  - Okay, buckle up, because I have quite the story!
  - Oh my, where do I even begin!
  - Honestly, I have been positively bursting to ask somebody about this!
  - Well, here comes the whole saga, in all its glory!
  - Wow, am I ever glad there is somebody to ask!
  - Goodness gracious, do I have a puzzle for you!
  - Let me tell you, this one is a real doozy of a question!
  - Brace yourself, because I am about to spill every last detail!
closings:
  - I would be eternally grateful to hear what you make of all this!
  - Phew, and that is the whole wild tale!
  - Seriously, any wisdom you have would mean the absolute world to me!
  - I am beyond eager for your verdict!
  - You would be a total star if you could shed some light on this!
  - Honestly, I am on the edge of my seat here!
  - And there you have it, every last twist and turn!
  - A million thanks for wading through this epic!

rules:
  # Words of degree that are already strong
  - find: "[[very | really | super]] (?:<unwell> | <feeling> | <bothersome> | <odd> | difficult | anxious)\\b"
    to: [incredibly, extremely, terribly, awfully]
  - find: "[[extremely]] (?:<unwell> | <feeling> | <bothersome> | <odd> | self-conscious)\\b"
    to: [incredibly, unbelievably, ridiculously]
  - find: "(?:hurts? | hurting | itch(?:es|ing) | cough(?:s|ing) | cr(?:ies|ying) | sweat(?:s|ing)?) [[a lot]]<phrase_end>"
    to: [an awful lot, so much]

  # Feelings
  - find: "(?:<person>)<is> [[(?:pretty |quite )?(?P<word><feeling>)]]"
    to: ["really {word}", "so {word}", "incredibly {word}", "terribly {word}", "extremely {word}", "seriously {word}"]
  - find: "(?:^ | has me[ ] | makes me[ ])[[(?:pretty |just )?(?P<word>worried | scared | curious | nervous)]]"
    to: ["really {word}", "incredibly {word}", "seriously {word}"]
  - find: "(?:it | this | that | which)(?:<is> | s) [[(?:pretty |quite )?(?P<word><bothersome> | <odd>)]]<phrase_end>"
    to: ["really {word}", "incredibly {word}", "so {word}", "downright {word}"]
  - find: "(?:an? | some | this | experiencing | having) [[<odd>]] (?!and\\b)"
    to: ["really {}", "incredibly {}", "downright {}"]
  - find: "(?:is | 's | are)(?: just)? [[(?:freaking|stressing) me out | (?:worrying|bothering|scaring) me]]"
    to: ["really {}", "seriously {}", "honestly {}"]
  - find: "I(?: still | also)? [[hope | appreciate | dread | hate | want to | need (?:some )?(?:help|advice)]]"
    to: ["really {}", "truly {}"]
  - find: "I(?:'m | [ ]am | [ ]was) [[hoping | sorry(?! if) | afraid(?! (?:that )?I)]]"
    to: ["really {}", "truly {}", "genuinely {}"]
  - find: "I [[(?:don'?t | do not) (?:know | want | wanna | understand)]]"
    unless: honestly
    to: ["honestly {}", "really {}", "truly {}"]
  - find: "(?:<person>) [[can'?t (?:afford | find | remember | sleep)]]"
    to: ["honestly {}", "really {}", "simply {}"]
  - find: "^[[(?:want | need) to know]]"
    mood: any
    to: ["really {}"]
  - find: "(?:have | has) [[no (?:idea | clue)]]"
    to: ["absolutely {}", "honestly {}"]
  - find: "(?:^ | I was[ ] | I'm[ ])[[(?:just )?wondering]] (?:if | whether | what | why)\\b"
    mood: any
    to: [really curious, so curious, really keen to know]
  - find: "(?:I've | I have | he's | she's | that'?s | has) [[never]] (?:had | happened | noticed | felt | seen)\\b"
    to: ["absolutely {}", "{}, ever"]

  # Symptoms, where the writer has not played them down
  - find: "(?:<person> | <thing>)<is> [[<unwell>]]<phrase_end>"
    unless: <recovery>
    unless_anywhere: <low_grade>
    to: ["really {}", "terribly {}", "awfully {}", "incredibly {}"]
  - find: "<thing><also> [[hurts | itches | aches | stings | burns]](?! (?:a lot | more | so | really | very | like | bad | less | around))"
    unless_anywhere: <low_grade>
    to: ["really {}", "seriously {}"]
  - find: "<thing>(?:<has> been | <is>) [[hurting | aching | itching]]<phrase_end>"
    unless_anywhere: <low_grade>
    to: ["really {}"]
  - find: "<person><suffers> [[an? (?P<what><kind_of><one_complaint>)]]<phrase_end>"
    unless: <recovery>
    unless_anywhere: <low_grade> | severe
    to: ["this awful {what}", "this terrible {what}", "a horrible {what}", "this wretched {what}", "a miserable {what}", "an awful {what}"]
  - find: "<person><suffers> [[(?:some )?(?P<what><kind_of><complaint>)]]<phrase_end>"
    unless: <recovery>
    unless_anywhere: <low_grade> | severe
    to: ["this awful {what}", "this terrible {what}", "this horrible {what}", "this wretched {what}", "this miserable {what}"]
  - find: "<person><suffers> [[(?:some )?(?P<what><kind_of><complaints>)]]<phrase_end>"
    unless: <recovery>
    unless_anywhere: <low_grade> | severe
    to: ["these awful {what}", "these terrible {what}", "these horrible {what}", "these wretched {what}"]
  - find: "been [[experiencing | having | dealing with]] (?:an? | this[ ])?[ ]?(?:severe |worsening |increased |new )?<kind_of>(?:<one_complaint> | <complaint> | <complaints> | fever | thing)\\b"
    unless: <recovery>
    unless_anywhere: <low_grade>
    to: [battling, struggling with, plagued by]
  - find: "<person>(?:<has> been | 'm | [ ]am) [[(?:having | experiencing) (?:difficulty | trouble) (?P<what>(?!breathing)\\w+ing)]]"
    unless_anywhere: <low_grade>
    unless: and
    to: ["having such an awful time {what}", "having a terrible time {what}"]
  - find: "for [[(?P<count><count>) (?P<period><period>)]]<phrase_end>"
    needs: <symptom>
    unless: <treatment> | <recovery> | only | just
    to: ["{count} whole {period}"]
  - find: "<clause>I [[noticed]] (?:\\w+ ){0,3}<symptom>\\b"
    unless: <recovery> | <negation> | ago | just
    unless_anywhere: <calm>
    to: [was really alarmed to notice, was so startled to notice, was honestly shocked to notice]

  # Asking
  - find: "<clause>[[what | why | how]] (?:should | do | can | could | am | is | are) (?:I | we | this | it | my | going)\\b"
    unless: how (?:is | are | am)
    mood: question
    to: ["{} on earth", "{} in the world"]
  - find: "should (?:I | we) be [[worried | concerned]]"
    mood: question
    to: ["really {}", "seriously {}"]
  - find: "^is (?:this | it | that) [[normal]]"
    mood: question
    to: ["really {}", "even remotely {}"]
  - find: "^[[any (?:ideas? | advice | help | thoughts | suggestions | tips | reason)]](?! (?:at all | or | and))"
    mood: any
    to: ["{} at all"]
  - find: "(?:is there | can I do) [[anything]](?! (?:at all | else))"
    mood: question
    to: ["{} at all"]
  - find: "^(?:can | could) [[anyone]] (?:tell | help | explain | let)\\b"
    mood: any
    to: ["{} at all"]
  - find: "^[[thank you | thanks]](?=[.!]|$| for | in advance)"
    to: ["{} so much", "{} ever so much"]
  - find: "(?:^ | ,[ ] | doctors?[ ])(?<!please, )[[please]] (?:help | advi[cs]e)\\b"
    to: ["{}, please"]

  # A word of feeling about the complaint itself
  - find: "[[[a-z]{2,20}]]\\.?$"
    last_resort: true
    needs: (?:<person><suffers> | <thing><is> | there(?:'s | [ ]is)) (?:\w+ ){0,4}(?:<symptom> | <unwell>)
    unless: <recovery> | <negation> | <condition> | <feeling> | but | which | and it | had(?<!ve had)(?<!s had) | was | etc
    unless_anywhere: <calm> | <low_grade>
    to:
      - "{}, and it's really getting to me"
      - "{}, and it's so upsetting"
      - "{}, and it has me incredibly worried"
  - find: "^[[should (?:I | we) | do (?:I | we) need | could (?:this | it) | can (?:this | it) | is (?:this | it) | will (?:the | it | this) | has this | are there]]"
    last_resort: true
    mood: question
    unless_anywhere: <calm>
    to: ["I really have to ask, {}", "seriously, {}", "honestly, {}"]
