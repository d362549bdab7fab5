id: director_os.weekly_update
aliases: [director, weekly, weekly_update]
title: Weekly update
summary: Weekly update synthesized from local project evidence
keywords: leadership, weekly update, operating review, status update|report
sections:
  wins: {kind: achievement}
  risks: {kind: risk}
  next_steps: {kind: action}
