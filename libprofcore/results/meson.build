profcore_core_sources += files(
  'call_tree.c',
  'coverage.c',
  'flame.c',
  'folded.c',
  'losses.c',
  'map.c',
  'metadata.c',
  'metrics.c',
  'names.c',
  'part.c',
  'phrases.c',
  'profile.c',
  'recap.c',
  'results.c',
  'set.c',
  'source_lines.c',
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
# Only profcore-run merges.
profcore_merge_sources = files(
  'merge/doubts.c',
  'merge/job.c',
  'merge/job_summary.c',
  'merge/merge.c',
  'merge/ranks.c',
  'merge/spread.c',
)
