libm_dep = cc.find_library('m', required: false)

# Everything but the module's entry points, so that the launcher and the tests can link it too.
causal_dep = declare_dependency(
  link_with: static_library('causal',
    'activity.c', 'advice.c', 'binaries.c', 'catalog.c', 'curve.c', 'experiment_context.c',
    'image.c', 'inbox.c', 'journal.c', 'ledger.c', 'naming.c', 'pacer.c', 'planner.c', 'points.c',
    'recorder.c', 'scope.c', 'selection.c', 'series.c', 'store.c', 'stretch.c', 'whole_run.c',
    'report/analysis.c', 'report/plot.c', 'report/report.c', 'report/text_views.c',
    'report/trials.c',
    dependencies: [profcore_headers_dep, libdw_headers_dep],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  dependencies: [jansson_dep, libm_dep],
)

causal_wrappers = files('wrappers.c')
causal_module = shared_module('profcore-causal', 'backend.c', causal_wrappers,
  dependencies: [causal_dep, profcore_preload_dep],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: profcore_module_dir,
)

progress_dep = declare_dependency(
  include_directories: '../include',
  dependencies: [threads_dep, dependency('dl')],
)
