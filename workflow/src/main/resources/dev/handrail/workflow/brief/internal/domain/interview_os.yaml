id: interview_os.brief
aliases: [interview]
title: Interview brief
summary_field: candidate_summary
summary: Interview brief for ${person}
nobody: the candidate
keywords: interview*, candidate*, hiring, screening, debrief
sections:
  key_questions: {kind: question, shared: true}
  talking_points: {kind: topic, shared: true}
  red_flags: {kind: doubt}
