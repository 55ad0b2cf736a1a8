# Hesitant. No wording here is vivid or denies anything. restyle.py explains each key.
marks: >-
  maybe | perhaps | possibly | think | guess | suppose | believe | seem(?:s|ed)? | might | sort of | kind of | sure
  | say | silly | question | tell | something like | by any chance
plainest: maybe | I think | I guess | sort of | not sure
never_after: <negation> | <condition> | <hedge>
per_sentence: 1
openings:
  - I hope this is the proper place to ask.
  - I went back and forth about whether to write at all.
  - I guess I'll just try to explain, though I may be putting it badly.
  - Sorry if this is a bit muddled, I'm sort of unsure how to put it.
  - I wasn't sure whether to send this, but maybe it's better to ask.
  - Um, I hope I can describe this properly.
  - I suppose I should ask, though I feel a little awkward about it.
  - Bear with me, as I'm kind of fuzzy on the proper words.
closings:
  - I hope that makes some sort of sense.
  - Sorry if I've explained it poorly, I'm unsure which details matter.
  - Anyway, I guess that's more or less it.
  - I'm not sure what to think, but maybe you could tell me.
  - Perhaps you could let me know what you make of it, if that's okay.
  - I think that covers it, though I'm hardly an expert.
  - I suppose I just wanted to hear what somebody else thinks.
  - Maybe I've put this clumsily, but I hope you can follow it.

rules:
  # What the writer feels or sees. Never who they are, what they take or what was diagnosed.
  - find: "<clause>[[<person><suffers>]] (?:an? |some )?(?:new |worsening |increased |more )?<kind_of>(?!no | zero | less)(?:\\w+ )?<symptom>\\b"
    unless: <treatment> | <hedge> | severe | noticing | vomiting | diarrhea | \d+\.\d | 10\d
    to: ["I think {}", "I guess {}", "it seems like {}", "as far as I can tell, {}"]
  - find: "<clause>[[<person><suffers>]] (?:severe | \\w+ (?:episodes of )?(?:vomiting | diarrhea | nausea))\\b"
    unless: <hedge>
    to: ["I guess {}"]
  - find: "<clause>[[(?:<person> | <thing>)<is>]] (?:(?:very | really | extremely | quite | more | pretty | a bit | a little) )?(?:<unwell> | red | warm | worse)\\b"
    unless: <hedge>
    to: ["I guess {}", "I'd say {}"]
  - find: "<clause>[[<thing><also> (?:hurts | itches | aches | stings | burns)]]"
    unless: <hedge>
    to: ["I guess {}", "I'd say {}"]
  - find: "<clause>[[I(?:'ve | [ ]have)?<also> noticed | I(?:'m | [ ]am)<also> noticing | there(?:'s | [ ]is | [ ]was)]] (?:\\w+ ){0,4}(?:<symptom> | blood)\\b"
    unless: <hedge> | <negation>
    to: ["I think {}", "I believe {}"]
  - find: "<clause>[[<thing> (?:started | began | got | has spread)]]"
    unless: <hedge>
    to: ["I think {}", "I believe {}", "as far as I can tell, {}"]
  - find: "(?:<thing> | <person>)[ ][[is (?P<how>getting (?:worse | better | bigger) | spreading)]]"
    to: ["seems to be {how}"]
  - find: "<clause>[[it'?s (?:been )?(?:getting | gotten) (?:worse | better | bigger | much)]]"
    to: ["I think {}", "it seems like {}"]
  - find: "(?:which | it | that) [[helped]]"
    to: [seemed to help]
  - find: "(?:which | it | that) [[helps]]"
    to: [seems to help]
  - find: "[[(?P<not>(?:did | does | do)(?:<nt> | [ ]not)) help]]<phrase_end>"
    to: ["{not} seem to help"]

  # How long
  - find: "for [[(?:about |around )?(?P<time>(?:<count> | a few) <period> | a (?:day | week | month | year))]](?! or\\b)"
    needs: <symptom> | <unwell> | hurt\w* | been (?:dealing | feeling | going on | happening)
    unless: <treatment> | <hedge>
    to: ["maybe {time}", "something like {time}"]
  - find: "(?:started | began | noticed | hurting) (?:\\w+ ){0,3}?[[(?:about |around )?(?P<time>(?:<count> | a few) <period> ago)]]"
    unless: <treatment> | <hedge> | antibiotics
    to: ["maybe {time}", "something like {time}"]
  - find: "[[(?:for | over) the (?:past | last) (?:(?:<count> | few) <period> | week | month) | since (?:yesterday | this morning | last \\w+)]](?=\\.|$)"
    unless: <treatment> | <hedge>
    to: ["{}, I think", "{}, I believe", "{}, as far as I can tell"]

  # Feelings and thoughts
  - find: "I<is> [[<feeling>]]"
    to: ["sort of {}", "kind of {}"]
  - find: "<clause>[[I(?:'m | [ ]am)<also> (?:(?:very | really) )?(?:<feeling> | afraid | hoping | looking for) | I<also> (?:want to | need (?:some )?(?:help | advice))]]"
    to: ["I guess {}", "I suppose {}"]
  - find: "(?:(?:it | this | that | which)<is> | feels) [[<bothersome> | <odd>]]<phrase_end>"
    to: ["sort of {}", "kind of {}"]
  - find: "(?:^just | ^also | I was | I'm | I am) [[wondering]]"
    mood: any
    to: ["sort of {}", "kind of {}"]
  - find: "^[[wondering | curious]] (?:if | whether)\\b"
    mood: any
    to: ["sort of {}", "just kind of {}"]
  - find: "(?:^ | I[ ])[[thought | figured]] (?:it | this | that | I)\\b"
    to: ["sort of {}", "kind of {}"]
  - find: "^[[(?:want | need) to know | (?:seems | looks | feels) like]]"
    mood: any
    to: ["sort of {}", "kind of {}"]
  - find: "^[[my (?:main )?(?:question | concern | worry) is]]"
    mood: any
    to: ["I guess {}", "I suppose {}"]
  - find: "<clause>[[I(?:'d | [ ]would) (?:like to | rather)]]"
    to: ["I think {}", "I guess {}"]
  - find: "(?:^ | I'm[ ])[[pretty (?P<word><feeling>)]]"
    to: ["sort of {word}", "kind of {word}"]
  - find: "[[I (?:don'?t know | do not know | have no idea)]] (?:what | if | whether | how | why | where)\\b"
    to: ["I'm not sure", "I'm just not sure"]

  # Asking
  - find: "(?:<clause> | or[ ])should [[I | we]] (?:go | see | get | call | come | stop | schedule | try | take | make | adjust | head | push | wait | be (?:worried | concerned))\\b"
    mood: question
    to: ["{} maybe", "{} perhaps"]
  - find: "^[[(?:do (?P<who>I | we) need)]]"
    mood: question
    to: ["do you think {who} might need", "do {who} maybe need", "would {who} perhaps need"]
  - find: "(?:could | can) [[this | it | that]] (?:be | mean)\\b"
    mood: question
    unless: what | how
    to: ["{} possibly", "{} maybe", "{} perhaps", "{} by any chance"]
  - find: "(?:<clause> | or[ ])is [[this | it | that]] (?:an? | due | related | just | something | because | from | all | too | safe)\\b"
    mood: question
    to: ["{} maybe", "{} perhaps", "{} possibly"]
  - find: "^[[is (?:this | it | that) (?:normal | expected | an? | related | due | possible | concerning)]]"
    mood: question
    to: ["I'm not sure, but {}", "I can't quite tell, {}"]
  - find: "what [[should (?P<who>I | we) do]]"
    mood: question
    to: ["do you think {who} should maybe do", "do you suppose {who} should do"]
  - find: "what [[can (?P<who>I | we) do]]"
    mood: question
    to: ["do you think {who} might be able to do", "do you suppose {who} can do"]
  - find: "^[[what (?:should | do) (?:I | we) do]](?: ?\\? | $)"
    mood: question
    to: ["I'm not sure, {}", "I guess my question is, {}"]
  - find: "^(?:can | could) [[anyone | someone | you]] (?:tell | help | explain | let | have)\\b"
    mood: question
    to: ["{} maybe", "{} possibly", "{} perhaps"]
  - find: "^[[(?:should | can | could | would | will | how | why | what | am | are | is | does) (?:I | we | he | she | it | this | they | there | my | can | do | long) | any (?:ideas? | reason)]]"
    mood: question
    last_resort: true
    unless: maybe | sure | question
    needs: \w+(?= ?\?)
    to: ["I guess my question is, {}", "I'm not sure if this is a silly question, but {}", "maybe this is a silly question, but {}"]
