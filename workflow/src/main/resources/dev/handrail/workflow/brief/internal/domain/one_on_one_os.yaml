id: one_on_one_os.brief
aliases: [one_on_one, "1:1", 1on1]
title: One-on-one brief
summary_field: meeting_summary
summary: One-on-one brief for ${person}
keywords: 1:1*, 1on1, one-on-one*, one on one, direct report*, meeting prep, check-in
sections:
  action_items: {kind: action}
  talking_points: {kind: topic, labels: "ask, question", headings: "to ask, ask about, questions", cues: "^ ask, want|need|should|must ... ask"}
  blockers: {kind: obstacle}
  kudos: {kind: praise}
