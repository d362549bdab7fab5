id: brand_os.content_draft
aliases: [brand, content, content_draft]
title: Content draft
summary_field: insight_summary
keywords: podcast*, linkedin, thought leadership, brand, content, blog
sections:
  post_outline: {kind: insight}
  podcast_angles: {kind: episode}
  repo_improvements: {kind: improvement}
