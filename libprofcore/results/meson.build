profcore_core_sources += files(
  'flame.c',
  'folded.c',
  'map.c',
  'metadata.c',
  'names.c',
  'part.c',
  'phrases.c',
  'profile.c',
  'recap.c',
  'results.c',
  'set.c',
  'summary.c',
  'trace.c',
)
causal_sources += files(
  'causal/analysis.c',
  'causal/plot.c',
  'causal/report.c',
  'causal/text_views.c',
  'causal/trials.c',
)
