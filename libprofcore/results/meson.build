profcore_results_sources = files(
  'flame.c',
  'folded.c',
  'map.c',
  'metadata.c',
  'names.c',
  'part.c',
  'phrases.c',
  'profile.c',
  'results.c',
  'set.c',
  'summary.c',
  'trace.c',
)
