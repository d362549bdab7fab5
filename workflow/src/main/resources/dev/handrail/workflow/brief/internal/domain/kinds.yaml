# The kinds of section, with the words that show each. docs/briefs.md explains the notation.
achievement:
  nature: achievement
  labels: >-
    win*, shipped, launched, delivered, done, completed, highlight*, good news, success*, achievement*, milestone,
    result, 🎉, 🏆, 👏, 🙌, ⭐, 🌟, 👍, 💪, 🥳, :), 🚀, ✅, 🟢, yay, big win, good
  headings: >-
    win|wins, went|going|worked well, what worked, highlight*, shipped, launched, delivered, landed, accomplish*,
    achievement*, success*, good news|stuff|things|bits, ^ the good $, ^ good $, positives, bright spots, ^ done,
    got done, ^ completed|finished, ^ progress $, celebrat*, proud, brag*, victories, ^ plus|pluses $, out the door,
    in the bag, pleased, happy, chuffed, delighted, glad, cheer*, ^ yay, hooray, ^ ups $, ^ highs $, high points,
    ^ green $, roses, tailwinds, over the line, crossed|ticked off, wrapped up, closed out, nailed, banked,
    to shout|crow|boast about, what moved, moved forward, ^ results $, ^ gains $, upside*, good ... week $, triumph*,
    smil*
  statuses: done, shipped, complete, completed, launched, live, delivered, released, finished, signed, won, passed
  cues: >-
    shipped, launched, rolled out, released, delivered, deployed, completed, finished, finalised|finalized, landed,
    achieved, won, went|is|are|now live, signed, finally, migrated, switched|turned|shut off|down,
    retired|decommissioned, saves|saved|saving <number>, saves|saved|saving about|us|around|roughly|over, halved,
    cut|reduced|improved|brought ... from|by|to <number>, passed the|our|its|with,
    hit|reached|beat|exceeded ... target|goal|milestone|record|forecast|plan|quota, ahead of schedule|plan|target,
    under budget, record high|low|month|week|quarter, best ... ever|since|yet, first time,
    got ... approved|signed|certified|funded, was|were|been awarded|approved|certified|accepted, secured,
    closed the ... deal|round|sale, accepted the|our offer, zero findings|incidents|defects|downtime, successfully,
    paid off, at last, doubled|tripled, <number> days|weeks|months early|ahead,
    down|up <number> since|on|from|this|after|thanks, fell|dropped|rose|grew|jumped ... from|to|by <number>,
    <number> ... down|up from <number>, thanks to the, renewed, now in use|place|production, can now,
    now has|have|works|runs|takes, without a single, was|were|been migrated|moved|rolled|installed|fixed,
    moved ... onto|over, the last ... moved|migrated|switched, opened, went out|smoothly, on time and, in production,
    fully staffed|funded|booked|migrated, came in under|ahead|early, smashed, cleared the backlog,
    highest|lowest|fastest ... ever|since|record
  unless: >-
    will, would, should, could, might, hope*, plan* to, once, until, if, when, yet, last year, years ago, their,
    competitor*, rival*, ?, lunch, birthday, quiz, to be, needs|need, going to, office, raffle, sweepstake, tournament,
    bake, heads up, who won

risk:
  nature: problem
  labels: >-
    risk*, blocker*, blocked, blocking, concern*, issue*, problem*, worry, worried, watch, warning, danger, threat,
    red flag, ⚠, 🚧, 🔴, 🚩, ⛔, 🛑, 🔥, ❗, 🚨, :(
  headings: >-
    risk|risks|risky, blocker*, blocked, blocking, concern*, worr*, issue|issues, problem*, watch*, threat*, lowlight*,
    trouble*, stuck, challenge*, impediment*, obstacle*, red flag*, at night, keep* an eye, could go wrong, could bite,
    not going|so well|good|great, went wrong|badly, bad news, ^ the bad $, ^ bad $, on fire, fires, headache*, nervous,
    pain points, headwinds, in the|our way, exposure*, wobbl*, slipping, ^ minus $, keep*|kept me|us up|awake,
    losing|lose sleep, ^ lows $, low points, ^ downs $, ^ red|amber $, thorns, clouds, storm*, ^ ugh|uh-oh|yikes,
    danger*, hazard*, alarm*, scary|scares, shaky, dicey, fragile, off track, snags, setback*, bumps, gremlins, grumbl*,
    ugly $, not happy|working|good, less good|well|happy, could|might ... derail|hurt|sink|blow|break,
    going wrong|badly|sideways, needs attention, escalat*, niggl*, uneasy, radar, heads up
  statuses: >-
    at risk, blocked, delayed, slipping, slipped, behind, late, red, amber, off track, stalled, overdue, stuck,
    on hold, in trouble, failing
  cues: >-
    at risk, a|the|real|big|main|biggest|new|serious risk|danger|concern|worry|problem, risk of|that, we risk,
    worried|worries|worrying, concerned, nervous, uneasy, afraid, fear*, in danger|jeopardy|doubt|trouble,
    may|might|could|will|to|likely ... slip|miss|fail|lose|overrun|lapse|expire|delay|breach,
    run|runs|running out|late|behind|short, slipping|slipped, behind schedule|plan|target,
    weeks|days|months behind|late, over budget, delayed, overdue, stalled, blocked on|by|until, is|are blocking, stuck,
    still hasn't|haven't|waiting|no, still has|have not, can't|cannot ... until|without, single point of failure,
    only person|one who, no backup|cover|fallback|buffer, threaten*, won't|not ... make|meet|hit the, won't be ready,
    keeps failing|breaking|crashing|slipping, getting worse, burn* out, burnout, short-staffed|understaffed,
    if ... we lose|miss|will, creeping up, unlikely to, heads up,
    keeps|keep missing|dropping|cutting|going|timing|falling|losing|getting,
    still can't|cannot|don't|doesn't|isn't|aren't, ^ if|unless ... will|won't|we'll|would|could|cannot|can't,
    will|would|could fall|break|crash|run|stop|collapse|miss|lose|slip|fail, fall over, have|has resigned|quit,
    handed in ... notice, loses|lose|losing ... support|funding|access|cover, end of life|support,
    expires|lapses ... no|not|nobody, no replacement|second|plan|owner|budget|backfill|spare|contingency,
    nobody has|is|owns|knows|can, isn't|not even, sitting on, gone quiet|silent|bust, lead time,
    out of stock|time|money|space|capacity, shortage, shortfall, overspen*, backlog ... growing|grown,
    and climbing|rising|growing, depends on it, not looking good, looks|looking shaky|tight|doubtful|bad,
    very|too tight, cutting it fine, unfortunately, bad news, jeopardi*, unresolved, no sign of, won't ... in time,
    not going to make|be
  unless: last year, years ago, joke*, parking, lunch, coffee

obstacle:
  nature: problem
  labels: >-
    blocker*, blocked, blocking, blocked on|by, stuck, stuck on, waiting, waiting on|for, impediment*, obstacle*,
    needs help, ⚠, 🚧, 🔴, 🚩, ⛔, 🛑, 🔥, ❗, 🚨, :(
  headings: >-
    blocker*, blocked, blocking, blocks, stuck, waiting, impediment*, obstacle*, roadblock*, in the|her|his|their way,
    holding ... up|back, held up, hold-ups|holdups, slowing, needs|need help|unblocking, friction, snags, stalled,
    problem*, issue|issues, frustrat*, struggl*, can't move, bottleneck*, in my|our way, can't|cannot get|proceed,
    brick wall*, walls, hurdle*, barrier*, logjam*, dragging, gridlock, dependenc*, needs from me|us, where ... help,
    getting in, stopping, bogged
  statuses: blocked, stuck, waiting*, stalled, on hold
  cues: >-
    blocked on|by|until|because, is|are|she|he|still blocked, is|are blocking, stuck, waiting on|for,
    held|holding|holds up, stalled, on hold, can't|cannot|unable|couldn't ... until|without|because,
    can't|cannot start|finish|proceed|get|move|ship|merge|continue, no access|response|reply,
    still hasn't|haven't|no|doesn't|can't, still has|have|does not|no, locked out, at a standstill,
    depends on ... who|which, going nowhere, gone quiet|silent, sitting on|with, nothing ... until,
    has|have no ... permission*|licence|license|environment,
    can't|cannot publish|release|deploy|test|do|access|run|begin|progress|go|make|sign|close,
    needs|need ... before she|he|they can, still needs|lacks|awaiting, awaiting, pending ... approval|review|sign-off,
    hasn't|not heard back, in limbo, frozen, dead in the water, bottleneck*, at the mercy, paused until
  unless: last year, parking, lunch, traffic

action:
  nature: action
  labels: >-
    next, next step*, next up, action*, action item*, todo*, to do, to-do, follow-up*, follow up, followup, fu, task*,
    ai, reminder, owe*, 👉, ➡, ⏭, 📌, 🔜, ->, -->, =>, chase, to chase, commitment
  headings: >-
    ^ next $, next step*|up|week|action*|sprint, up next, what's|what next, action|actions, todo*, to do, to-do*,
    follow-up*|followup*, follow up|ups, task|tasks, owe|owes|owed, who does|is what|doing, homework, commitment*,
    agreed, coming up, this week's plan, ^ plan|plans $, plan for, priorities, to chase, chase, on my plate|list,
    my list, promised|promises, need* doing, loose ends, punch list, takeaways, ^ do $, on deck, up ahead,
    ^ ahead|upcoming $, looking ahead, week ahead, lined|queued up, ^ queue $, going forward, from here, will do,
    going to do, get done|moving, must do, to sort|arrange|book|send, chores, errands, ^ jobs $, marching orders,
    assign*, owners, on me|her|him|us, over to, ^ tomorrow $, ^ moves $, deliverables, said ... would, sign* up for,
    take-aways, iou*, outstanding, open items, remember|reminders to do
  statuses: todo, to do
  cues: >-
    i'll|we'll|she'll|he'll|they'll, i|we|she|he|<name> will, ^ <name>|me to, i|we|<name> need|needs|have|has to,
    ^ need|needs to, i|we must|should, ^ must|remember, don't forget, i|we ... going|planning to,
    is|are going to ... by|before, agreed|promised|committed|offered|volunteered to, i owe, owes me|us, follow up,
    next step, action item, remind me, said ... would ... by|before, asked <name>|her|him to, by|before <day>,
    ^ send|email|ring|phone|chase|nudge|ping|book|schedule|arrange|organise|organize|prepare|write|submit|renegotiate|negotiate|confirm|hire|recruit|train|escalate|finalise|finalize|circulate|invite|introduce|renew|replace|buy|decide|investigate|approve|cancel|reschedule|migrate|publish|finish|get the|a|an|her|him|them|our|my|<name>|<number>,
    <name>|she|he|they is|are going to, i'm|we're|she's|he's going to, <name> is|agreed|promises to,
    <name> takes|owns ... by|before, i said i'd|i, have got to, gotta, on me to, my job to, note to self, first thing
  unless: >-
    ?, worried, afraid, will|be ... away|off|out|closed|late|miss|slip|lose|fail, on leave|holiday|vacation, arrived,
    was|were, lunch, party, ^ welcome|thanks|back|note|nothing|talked|spoke|went|moved, see how, we'll see, never,
    expire*, lapse*

praise:
  nature: achievement
  labels: >-
    kudos, win*, recognition, praise, shout-out*|shoutout*, shout out, props, thanks, well done, nice, good, 🎉, 🏆, 👏,
    🙌, ⭐, 🌟, 👍, 💪, 🥳, :), bravo, hat tip, credit
  headings: >-
    kudos, win|wins, recogni*, praise, shout-out*|shoutout*, shout out|outs, props, thank*, well done,
    good stuff|things|work|bits|news, ^ the good $, ^ good $, went|going|doing|did well, highlight*, appreciat*,
    credit, bright spots, positives, strengths, nice work|things|one, high five*, gold star*, celebrat*, proud, brag*,
    hat tip*, accomplish*, achievement*, bouquet*, applause, cheers, bravo, plaudits, brownie points, pat* on the back,
    pleased, impress*, grateful, gratitude, love|loved, stars, shine|shone|shining, nailed, crushed|crushing,
    ^ plus|pluses $, ^ yay, big up*, deserv*, compliment*, good feedback, chapeau
  cues: >-
    kudos,
    great|excellent|brilliant|fantastic|outstanding|superb|terrific|stellar|amazing|lovely|solid|nice|good ... job|work|catch|call|feedback|write-up|presentation|demo,
    did|handled|ran|led|managed|dealt ... well|calmly|brilliantly|beautifully|perfectly, impressed|impressive,
    proud of, praised, thank|thanked her|him|them, compliment*, above and beyond, stepped up|in, saved the|us, nailed,
    the best|clearest|cleanest|smoothest, without being asked, single-handedly, deserves, credit to|for, raved,
    singled ... out, wrote in, glowing, well done, was|were excellent|brilliant|superb|outstanding|fantastic,
    thanks|props|shout-out|shoutout|bravo ... to <name> for, thank you ... for,
    superbly|brilliantly|beautifully|admirably|flawlessly|expertly, total|absolute|real|a star|legend|hero|lifesaver,
    the most thorough|helpful|useful|careful|professional, a joy|pleasure|delight to, stayed ... late to,
    went out of her|his|their way, loved her|his|their, spotted|caught ... before|missed, tell her|him|them so,
    pass on ... thanks, grateful, delighted, blown away, hats off, top marks, knocked it, smashed|crushed it,
    really good|well|strong, did a great|good|fine|lovely
  unless: >-
    ?, will, should, needs|need to

topic:
  nature: topic
  labels: >-
    talking point*, topic*, discuss, to discuss, raise, to raise, bring up, mention, agenda, tp, cover, pitch, sell, 💬,
    🗣, talk about, next time
  headings: >-
    talking point*, topics, to discuss|raise|cover|mention|talk|share|tell, ^ discuss|raise|cover|mention, bring up,
    talk about|through, agenda, next time|1:1|1-1|chat|meeting|catch-up|one-on-one|session,
    worth mentioning|raising|discussing, conversation*, parking lot, selling points, ^ sell|pitch, to sell|pitch,
    tell her|him|them|everyone|every|all|candidates, discussion points, parked, ^ park,
    worth a|an chat|word|talk|mention|discussion|natter, to chat|explore|revisit|air|float|broach|touch, chat about,
    touch on, on my|her|his|their mind, for another|next day|time, for when we, come back to, ^ revisit, check in,
    to go over, go over, sound ... out, get ... take, to highlight|stress|emphasise|emphasize|play,
    our pitch|sell|story, the pitch|sell, why us|join, hooks, carrots, sweeteners, win her|him|them over,
    might|would like|enjoy, should know|hear, things to say
  cues: >-
    want|wants|need|needs|like|should|must|remember ... talk|discuss|raise|mention|revisit|cover,
    bring|bringing ... up, ^ discuss|raise|mention|revisit|cover, talk about|through ... next, let's talk|discuss,
    worth discussing|raising|mentioning|covering|a, next time, when we next, at|in our next, come back to,
    check in on|about|with, circle back, spend ... time on, make sure ... mention|tell|hears|knows, be sure to,
    ^ tell|show|walk her|him|them, should tell|show her|him|them, play up, sell her|him|them, get her|him|them talking,
    get her|his|their take|view|thoughts, do|please tell|mention, ran out of time, when we meet,
    first|top on|of the list|agenda, ought to talk|discuss, have a word|chat|conversation, sound her|him|them out,
    want|like to hear|explore ... about|how|whether, never got to, worth telling|showing|exploring,
    would love|like to hear about, point out, talk up
  unless: talked|discussed|mentioned|raised|covered $, did talk|discuss

question:
  nature: topic
  labels: question*, q, ask, to ask, probe, explore, ❓
  headings: >-
    question|questions|qs, ^ ask, to ask|probe|explore|test|check, ask every*|all|each|her|him|them|both, probe*,
    dig into|in, find out, for the final|onsite|panel|next, next round, still need to know, put to,
    to quiz|grill|press|verify|clarify|confirm|cover off, grill*, drill into|down, push on, press on, poke at,
    want|need to know|hear|learn|understand, curious, unanswered, unknowns, follow up on|with,
    standard|core|common set, same for, prompts, ^ script $
  cues: >-
    ^ ask|probe|explore|assess|quiz, ^ tell|walk|talk me|us, ^ describe, ^ give ... example,
    should|must|will|to|please|someone|let's ask|probe, dig into, find out, press her|him|them,
    ^ how|what|why|which|when|where|who|can|could|would|have|has|do|does|did you|she|he|they|would|do|did|does|is|was|has|have|will ?,
    ^ what|how|why ... you|your|she|her|he|his ?,
    want|like|need|love|curious|keen to know|hear|understand|learn|see how|what|why|whether|if|who,
    check|verify|clarify|test whether|how|if|why|what, ^ how|what|why|which ... ... you|your|she|her|he|his ?,
    get her|him|them to explain|walk|describe, worth asking|probing
  unless: never|don't ask, not ask, asked, room, parking, lunch, let me|us know

doubt:
  nature: problem
  labels: >-
    red flag*, flag*, yellow flag*, concern*, risk*, watch, watch out, worry, con, cons, minus, reservation*, doubt*,
    weakness*, negative*, ⚠, 🚧, 🔴, 🚩, ⛔, 🛑, 🔥, ❗, 🚨, :(
  headings: >-
    flag|flags, concern*, worr*, risk|risks, watch*, reservation*, doubt*, weakness*, weak spots|points, ^ cons $,
    negatives, ^ minus|minuses $, ^ against $, gaps, hesitat*, niggl*, misgiving*, pause, not so|as good|great|sure,
    didn't like, less good|sure|convinc*, warning*, alarm*, bother*, uneasy, downside*, ^ the bad $,
    not convinced|sold|keen, unsure, unconvinc*, put me|us off, off-putting, iffy, qualm*, wobbl*, smell*, eyebrow*,
    caveat*, hmm*, ^ but $, turn-off*, dealbreaker*, deal breaker*, lowlight*, nagging, trouble*, sit right|well
  cues: >-
    red|yellow flag, a|my|one|main|real concern|worry, worried|worries|worrying, concerned|concerning, uneasy,
    bothers|bothered, defensive, evasive, vague, dismissive, arrogant, rude, condescending, abrasive, curt, hostile,
    blamed|blames, badmouthed|bad-mouthed, talked|talks|spoke over, interrupted|interrupting, cut ... off,
    could|did not explain|answer|name|say|give|describe,
    couldn't|can't|didn't|cannot explain|answer|name|say|give|describe, struggled, dodged, froze, refused,
    no experience|tests|evidence|examples, never ... before, has|had never, doesn't|don't|didn't match|add,
    does|did not match|add, inconsistent, contradict*, exaggerat*, took credit, lied, unprepared, minutes late,
    no-show, was fired, let go, reference ... but|however, significant gap, lacks,
    could|did|would not tell|finish|solve|recall|remember|provide|show|ask,
    couldn't|didn't|wouldn't tell|finish|solve|recall|remember|provide|show, short|sharp|snappy|impatient with,
    snapped, shrugged, rolled her|his eyes, declined to, would not rehire, says|said|claims|claimed ... ... but,
    hasn't|not written|coded|managed|done ... in <number>, it showed, no apology, bluff*,
    hand-waving|hand-wavy|handwavy, waffled, rambled, overstated, inflated, copied|plagiari*, discrepancy, mismatch,
    unexplained, job-hop*, put me off, sit right|well, gave|gives me pause, wary, not convinced, would rather not,
    unwilling, trashed|slagged|belittled, ignored, kept checking|interrupting, turned|showed up late
  unless: all fine, no problem|concern*|issue*, not a problem|concern|worry, apologi*

insight:
  nature: topic
  labels: >-
    insight*, workflow*, post, post idea, blog, blog idea, linkedin, lesson*, takeaway*, learning*, hook, thesis, til,
    article, newsletter, outline, 💡, ✍, observation
  headings: >-
    insight*, post|posts, blog*, article*, essay*, newsletter, outline, lesson*, learned|learnt|learning*, takeaway*,
    to write, write about|up, writing, write-ups, linkedin, hooks, bones, skeleton, structure, beats, ^ draft $,
    key|main points, the argument|piece|story, thesis, observations, realis*|realiz*, aha, epiphan*, hot takes,
    opinions, worth saying|sharing, to publish|share
  cues: >-
    make|makes|be|is|worth|there ... post|article|essay|write-up, post|blog|write|writing about|on, write ... up,
    worth writing, i|we learned|learnt|realised|realized, the lesson|insight|takeaway, turns|turned out, taught me|us,
    it struck|dawned|hit me, i|we noticed|discovered|found that, what i've|i learned|learnt, the real ... is,
    the trick|secret|moral is, takeaway, counterintuitive*|counter-intuitive*, nobody tells you, people should know,
    there's a post|piece|article, could be a post|piece|article
  unless: posted, published, post office

episode:
  nature: topic
  labels: >-
    podcast*, podcast idea|angle, pod, episode*, episode idea, ep, angle*, key angle*, theme, guest idea, segment, 🎙,
    🎤, 🎧
  headings: >-
    podcast*, pod, episode*, on air, on the mic|show, for the show, show ideas, angles, audio, guests, to record,
    talk about, out loud, aloud, to say|argue|debate, debate*, rant*, conversation*, interview*, recording,
    the mic|show, radio, spoken, talk* topics, listeners
  cues: >-
    make|makes|be|is|worth|do|there|whole ... episode|podcast|segment, episode|segment on|about|where,
    on|for the podcast|pod|show, on air, as a guest, ^ debate, could|would talk|argue|rant for,
    good|great|fun conversation|debate|discussion|listen, get|have|invite <name> on, record ... with|about,
    listeners would
  unless: listened|listening, published, recorded, aired, microphone, edit*

improvement:
  nature: action
  labels: improve*, next, repo, fix, bug, todo*, refactor, chore, cleanup, tech debt, 🔧, 🐛, 🛠
  headings: >-
    improve*, repo|repos|repository, to fix, fixes, fix, bugs, tech debt, backlog, cleanup|clean-up, clean up,
    refactor*, chores, todo*, next steps, housekeeping, papercuts, code, rough edges, to tidy|polish|patch|mend, tidy*,
    polish*, warts, annoyances, broken, maintenance, wishlist, wish list, feature requests, missing, ^ issues, nits,
    debt, pull requests, ^ prs $
  cues: >-
    repo|readme|docs|code|tests|script|ci|cli|example* ... needs|need|should|lacks|missing|broken|outdated|stale,
    need|needs|should|must ... add|fix|refactor|document|rename|remove|pin|split,
    ^ add|fix|refactor|document|rename|remove|pin|split|replace|improve, out of date,
    has no tests|docs|licence|license, would be nice|good to,
    library|tool|package|app|api|installer|build|parser|project ... needs|should|lacks|ought, would ... help|better if,
    wish it|the, ought to, crashes|fails|breaks|hangs on|when|if, no way to, should say|print|warn|support|handle,
    undocumented, is broken|wrong|flaky, still doesn't|says|points
  unless: needs no, is|it's fine, fixed, merged
