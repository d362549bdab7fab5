# The kinds of section, with the words that show each. Phrases.java explains the notation.
achievement:
  nature: achievement
  labels: win*, shipped, launched, delivered, done, completed, highlight*, good news, success*, achievement*, milestone, result
  headings: >-
    win|wins, went|going|worked well, what worked, highlight*, shipped, launched, delivered, landed, accomplish*, achievement*,
    success*, good news|stuff|things|bits, ^ the good $, ^ good $, positives, bright spots, ^ done, got done, ^ completed|finished,
    ^ progress $, celebrat*, proud, brag*, victories, ^ plus|pluses $, out the door, in the bag
  statuses: done, shipped, complete, completed, launched, live, delivered, released, finished, signed, won, passed
  cues: >-
    shipped, launched, rolled out, released, delivered, deployed, completed, finished, finalised|finalized, landed, achieved, won,
    went|is|are|now live, signed, finally, migrated, switched|turned|shut off|down, retired|decommissioned, saves|saved|saving <number>,
    saves|saved|saving about|us|around|roughly|over, halved, cut|reduced|improved|brought ... from|by|to <number>, passed the|our|its|with,
    hit|reached|beat|exceeded ... target|goal|milestone|record|forecast|plan|quota, ahead of schedule|plan|target, under budget,
    record high|low|month|week|quarter, best ... ever|since|yet, first time, got ... approved|signed|certified|funded, was|were|been awarded|approved|certified|accepted,
    secured, closed the ... deal|round|sale, accepted the|our offer, zero findings|incidents|defects|downtime, successfully, paid off
  unless: >-
    will, would, should, could, might, hope*, plan* to, once, until, if, when, yet, last year, years ago, their, competitor*, rival*, ?,
    lunch, birthday, quiz, to be, needs|need, going to

risk:
  nature: problem
  labels: risk*, blocker*, blocked, blocking, concern*, issue*, problem*, worry, worried, watch, warning, danger, threat, red flag
  headings: >-
    risk|risks|risky, blocker*, blocked, blocking, concern*, worr*, issue|issues, problem*, watch*, threat*, lowlight*, trouble*, stuck,
    challenge*, impediment*, obstacle*, red flag*, at night, keep* an eye, could go wrong, could bite, not going|so well|good|great, went wrong|badly,
    bad news, ^ the bad $, ^ bad $, on fire, fires, headache*, nervous, pain points, headwinds, in the|our way, exposure*, wobbl*, slipping, ^ minus $
  statuses: at risk, blocked, delayed, slipping, slipped, behind, late, red, amber, off track, stalled, overdue, stuck, on hold, in trouble, failing
  cues: >-
    at risk, a|the|real|big|main|biggest|new|serious risk|danger|concern|worry|problem, risk of|that, we risk, worried|worries|worrying, concerned, nervous, uneasy, afraid, fear*, in danger|jeopardy|doubt|trouble,
    may|might|could|will|to|likely ... slip|miss|fail|lose|overrun|lapse|expire|delay|breach, run|runs|running out|late|behind|short, slipping|slipped,
    behind schedule|plan|target, weeks|days|months behind|late, over budget, delayed, overdue, stalled, blocked on|by|until, is|are blocking, stuck,
    still hasn't|haven't|waiting|no, still has|have not, can't|cannot ... until|without, single point of failure, only person|one who, no backup|cover|fallback|buffer,
    threaten*, won't|not ... make|meet|hit the, won't be ready, keeps failing|breaking|crashing|slipping, getting worse, burn* out, burnout, short-staffed|understaffed,
    if ... we lose|miss|will, creeping up, unlikely to
  unless: last year, years ago, joke*, parking, lunch, coffee

obstacle:
  nature: problem
  labels: blocker*, blocked, blocking, blocked on|by, stuck, stuck on, waiting, waiting on|for, impediment*, obstacle*, needs help
  headings: >-
    blocker*, blocked, blocking, blocks, stuck, waiting, impediment*, obstacle*, roadblock*, in the|her|his|their way, holding ... up|back, held up, hold-ups|holdups,
    slowing, needs|need help|unblocking, friction, snags, stalled, problem*, issue|issues, frustrat*, struggl*, can't move, bottleneck*
  statuses: blocked, stuck, waiting*, stalled, on hold
  cues: >-
    blocked on|by|until|because, is|are|she|he|still blocked, is|are blocking, stuck, waiting on|for, held|holding|holds up, stalled, on hold,
    can't|cannot|unable|couldn't ... until|without|because, can't|cannot start|finish|proceed|get|move|ship|merge|continue, no access|response|reply,
    still hasn't|haven't|no|doesn't|can't, still has|have|does not|no, locked out, at a standstill, depends on ... who|which
  unless: last year, parking, lunch, traffic

action:
  nature: action
  labels: next, next step*, next up, action*, action item*, todo*, to do, to-do, follow-up*, follow up, followup, fu, task*, ai, reminder, owe*
  headings: >-
    ^ next $, next step*|up|week|action*|sprint, up next, what's|what next, action|actions, todo*, to do, to-do*, follow-up*|followup*, follow up|ups, task|tasks, owe|owes|owed,
    who does|is what|doing, homework, commitment*, agreed, coming up, this week's plan, ^ plan|plans $, plan for, priorities, to chase, chase, on my plate|list, my list,
    promised|promises, need* doing, loose ends, punch list, takeaways, ^ do $
  statuses: todo, to do
  cues: >-
    i'll|we'll|she'll|he'll|they'll, i|we|she|he|<name> will, ^ <name>|me to, i|we|<name> need|needs|have|has to, ^ need|needs to, i|we must|should, ^ must|remember, don't forget,
    i|we ... going|planning to, is|are going to ... by|before, agreed|promised|committed|offered|volunteered to, i owe, owes me|us, follow up, next step, action item, remind me,
    said ... would ... by|before, asked <name>|her|him to, by|before <day>
  unless: >-
    ?, worried, afraid, will|be ... away|off|out|closed|late|miss|slip|lose|fail, on leave|holiday|vacation, arrived, was|were, lunch, party, ^ welcome|thanks|back|note|nothing|talked|spoke|went|moved,
    see how, we'll see, never, expire*, lapse*

praise:
  nature: achievement
  labels: kudos, win*, recognition, praise, shout-out*|shoutout*, shout out, props, thanks, well done, nice, good
  headings: >-
    kudos, win|wins, recogni*, praise, shout-out*|shoutout*, shout out|outs, props, thank*, well done, good stuff|things|work|bits|news, ^ the good $, ^ good $, went|going|doing|did well,
    highlight*, appreciat*, credit, bright spots, positives, strengths, nice work|things|one, high five*, gold star*, celebrat*, proud, brag*, hat tip*, accomplish*, achievement*
  cues: >-
    kudos, great|excellent|brilliant|fantastic|outstanding|superb|terrific|stellar|amazing|lovely|solid|nice|good ... job|work|catch|call|feedback|write-up|presentation|demo,
    did|handled|ran|led|managed|dealt ... well|calmly|brilliantly|beautifully|perfectly, impressed|impressive, proud of, praised, thank|thanked her|him|them, compliment*, above and beyond,
    stepped up|in, saved the|us, nailed, the best|clearest|cleanest|smoothest, without being asked, single-handedly, deserves, credit to|for, raved, singled ... out, wrote in, glowing, well done,
    was|were excellent|brilliant|superb|outstanding|fantastic
  unless: ?, will, should, needs|need to

topic:
  nature: topic
  labels: talking point*, topic*, discuss, to discuss, raise, to raise, bring up, mention, agenda, tp, cover, pitch, sell
  headings: >-
    talking point*, topics, to discuss|raise|cover|mention|talk|share|tell, ^ discuss|raise|cover|mention, bring up, talk about|through, agenda, next time|1:1|1-1|chat|meeting|catch-up|one-on-one|session,
    worth mentioning|raising|discussing, conversation*, parking lot, selling points, ^ sell|pitch, to sell|pitch, tell her|him|them|everyone|every|all|candidates, discussion points
  cues: >-
    want|wants|need|needs|like|should|must|remember ... talk|discuss|raise|mention|revisit|cover, bring|bringing ... up, ^ discuss|raise|mention|revisit|cover, talk about|through ... next,
    let's talk|discuss, worth discussing|raising|mentioning|covering|a, next time, when we next, at|in our next, come back to, check in on|about|with, circle back, spend ... time on,
    make sure ... mention|tell|hears|knows, be sure to, ^ tell|show|walk her|him|them, should tell|show her|him|them, play up, sell her|him|them
  unless: talked|discussed|mentioned|raised|covered $

question:
  nature: topic
  labels: question*, q, ask, to ask, probe, explore
  headings: question|questions|qs, ^ ask, to ask|probe|explore|test|check, ask every*|all|each|her|him|them|both, probe*, dig into|in, find out, for the final|onsite|panel|next, next round, still need to know
  cues: >-
    ^ ask|probe|explore|assess|quiz, ^ tell|walk|talk me|us, ^ describe, ^ give ... example, should|must|will|to|please|someone|let's ask|probe, dig into, find out, press her|him|them,
    ^ how|what|why|which|when|where|who|can|could|would|have|has|do|does|did you|she|he|they|would|do|did|does|is|was|has|have|will ?, ^ what|how|why ... you|your|she|her|he|his ?
  unless: never|don't ask, not ask, asked, room, parking, lunch

doubt:
  nature: problem
  labels: red flag*, flag*, yellow flag*, concern*, risk*, watch, watch out, worry, con, cons, minus, reservation*, doubt*, weakness*, negative*
  headings: >-
    flag|flags, concern*, worr*, risk|risks, watch*, reservation*, doubt*, weakness*, weak spots|points, ^ cons $, negatives, ^ minus|minuses $, ^ against $, gaps, hesitat*, niggl*, misgiving*, pause,
    not so|as good|great|sure, didn't like, less good|sure|convinc*, warning*, alarm*, bother*, uneasy, downside*, ^ the bad $
  cues: >-
    red|yellow flag, a|my|one|main|real concern|worry, worried|worries|worrying, concerned|concerning, uneasy, bothers|bothered, defensive, evasive, vague, dismissive, arrogant, rude, condescending, abrasive, curt, hostile,
    blamed|blames, badmouthed|bad-mouthed, talked|talks|spoke over, interrupted|interrupting, cut ... off, could|did not explain|answer|name|say|give|describe, couldn't|can't|didn't|cannot explain|answer|name|say|give|describe,
    struggled, dodged, froze, refused, no experience|tests|evidence|examples, never ... before, has|had never, doesn't|don't|didn't match|add, does|did not match|add, inconsistent, contradict*, exaggerat*, took credit,
    lied, unprepared, minutes late, no-show, was fired, let go, reference ... but|however, significant gap, lacks
  unless: all fine, no problem|concern*|issue*, not a problem|concern|worry, apologi*

insight:
  nature: topic
  labels: insight*, workflow*, post, post idea, blog, blog idea, linkedin, lesson*, takeaway*, learning*, hook, thesis, til, article, newsletter, outline
  headings: >-
    insight*, post|posts, blog*, article*, essay*, newsletter, outline, lesson*, learned|learnt|learning*, takeaway*, to write, write about|up, writing, write-ups, linkedin, hooks
  cues: >-
    make|makes|be|is|worth|there ... post|article|essay|write-up, post|blog|write|writing about|on, write ... up, worth writing, i|we learned|learnt|realised|realized, the lesson|insight|takeaway, turns|turned out
  unless: posted, published, post office

episode:
  nature: topic
  labels: podcast*, podcast idea|angle, pod, episode*, episode idea, ep, angle*, key angle*, theme, guest idea, segment
  headings: podcast*, pod, episode*, on air, on the mic|show, for the show, show ideas, angles, audio, guests, to record, talk about
  cues: >-
    make|makes|be|is|worth|do|there|whole ... episode|podcast|segment, episode|segment on|about|where, on|for the podcast|pod|show, on air, as a guest, ^ debate
  unless: listened|listening, published, recorded, aired, microphone, edit*

improvement:
  nature: action
  labels: improve*, next, repo, fix, bug, todo*, refactor, chore, cleanup, tech debt
  headings: improve*, repo|repos|repository, to fix, fixes, fix, bugs, tech debt, backlog, cleanup|clean-up, clean up, refactor*, chores, todo*, next steps, housekeeping, papercuts, code, rough edges
  cues: >-
    repo|readme|docs|code|tests|script|ci|cli|example* ... needs|need|should|lacks|missing|broken|outdated|stale, need|needs|should|must ... add|fix|refactor|document|rename|remove|pin|split,
    ^ add|fix|refactor|document|rename|remove|pin|split|replace|improve, out of date, has no tests|docs|licence|license, would be nice|good to
