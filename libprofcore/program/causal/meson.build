# Everything but the module's entry points, so that the tests can link it too.
causal_sources += files(
  'activity.c',
  'advice.c',
  'binaries.c',
  'catalog.c',
  'experiment_context.c',
  'image.c',
  'inbox.c',
  'ledger.c',
  'pacer.c',
  'planner.c',
  'points.c',
  'recorder.c',
  'scope.c',
  'selection.c',
  'series.c',
  'stretch.c',
  'whole_run.c',
)
causal_wrappers = files('wrappers.c')
